use grundy_core::GraphFormat::{self, Adjacency, Contest, Csv, Edges};
use grundy_core::{Budget, Limits, Result, testing};
use grundy_graph::Graph;

fn flagged(error: &grundy_core::Error) -> String {
    error.spelt(|it| format!("--{} {}", it.name().replace('_', "-"), it.value().unwrap_or("")))
}

/// The moves as `from>to`, then the vertices without edges, all parted by `|`; and the notes.
fn read_as(contents: &str, header: bool, format: Option<GraphFormat>) -> Result<(String, String)> {
    let budget = Budget::default();
    let graph = Graph::read(contents, header, format, &budget)?;
    let name = |vertex| graph.names.get(vertex);
    let moves = graph.successors(&budget)?;
    let mut items: Vec<String> =
        moves.arcs().map(|(a, b)| format!("{}>{}", name(a), name(b))).collect();
    items.sort();
    let alone = (0..graph.names.len() as u32).filter(|v| !graph.edges.as_flattened().contains(v));
    items.extend(alone.map(|vertex| name(vertex).to_owned()));
    Ok((items.join("|"), graph.notes.iter().map(flagged).collect::<Vec<_>>().join("\n")))
}

/// Each file is its graph, with notes that hold the hint. An empty hint stands for no note.
#[track_caller]
fn assert_noted(header: bool, format: Option<GraphFormat>, cases: &[(&str, &str, &str)]) {
    let wrong =
        cases.iter().filter_map(|&(file, graph, hint)| match read_as(file, header, format) {
            Ok((found, notes))
                if found == graph
                    && notes.contains(hint)
                    && notes.is_empty() == hint.is_empty() =>
            {
                None
            }
            found => Some(format!("{file:?} is {graph} ({hint}), not {found:?}\n")),
        });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each file is its graph, without a note.
#[track_caller]
fn assert_reads(header: bool, cases: &[(&str, &str)]) {
    assert_noted(
        header,
        None,
        &Vec::from_iter(cases.iter().map(|&(file, graph)| (file, graph, ""))),
    );
}

/// Each file is refused with a message that begins with the place and holds the hint.
#[track_caller]
fn assert_refused(format: Option<GraphFormat>, cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(file, place, hint)| {
        match read_as(file, false, format).map_err(|error| flagged(&error)) {
            Err(error) if error.starts_with(place) && error.contains(hint) => None,
            found => Some(format!("{file:?} is refused at {place} ({hint}), not {found:?}\n")),
        }
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn edge_count(file: &str) -> usize {
    Graph::read(file, false, None, &Budget::default()).unwrap().edges.len()
}

#[test]
fn every_spelling_of_one_graph_is_that_graph() {
    let files = [
        "a b\na c\nb c\n",
        "  a   b\n\n\na c  \nb c",
        "a\tb\na\tc\nb\tc\n",
        "\ta\tb\n\ta\tc\t\n\tb\t\tc\n",
        "a,b\na, c\nb ,c,\n,,\n",
        "a,\tb\na,\tc\nb,\tc\n",
        "a;b\na;c\nb;c\n",
        "a b;\na c;\nb c;\n",
        "a|b\na|c\nb|c\n",
        "a，b\na，c\nb，\u{3000}c\n",
        "a -> b\na->c;\nb → c\n",
        "a -> b -> c; c <- a",
        "a -> b, c\nb -> c\nc ->\n",
        "a -> {b c}\nb --> c\n",
        "\"a\" \"b\"\n\"a\" c\nb \"c\"\n",
        "\"a\", \"b\"\n\"a\" ,c\nb,\"c\"\n",
        "a,b,{}\na,c,{'weight': 2, 'label': ')'}\nb,c # four\n",
        "a -> b\na,c\n# one, two\nb,c\nc:\n",
        "src,dst\n# made today\na,b\na , \"c\"\n  \n,\nb,c",
        "parent,child\na,b\na,c\nb,c\n",
        "\tsource\ttarget\n0\ta\tb\n1\ta\tc\n2\tb\tc\n",
        "source target weight\na b 1\na c 2\nb c 3\n",
        "# one\n// two\n% three\na b # four\na c #five\nb c // six\n",
        "a b {}\na c {'weight': 2, 'x': [1, 2]}\nb c {}\n",
        "a: b c\nb: c\nc:\n",
        "a : b, c\nb: [c]\nc: []\n",
        "a:\tb\tc\nb:\tc\n",
        "#x.py out\n# GMT Mon Jan  1 00:00:00 2024\n# \na b c\nb c\nc\n",
        "From;To\na;b\na;c\nb;c\n",
        "sep=;\n\"From node\";\"To node\"\na;b\na;c\nb;c\n",
        "from to\na b\na c\nb c\n",
        "node1,node2\na,b\na,c\nb,c\n",
        "target,source\nb,a\nc,a\nc,b\n",
        ",source,target,label\n0,a,b,x y\n1,a,c,\n2,b,c,\"p,\nq\"\n",
        "My graph,\n\nsource,target\na,b\na,c\nb,c\n",
        "```json\n// edges\n[[\"a\", \"b\"], [\"a\", \"c\"], [\"b\", \"c\"]]\n```\n",
        "digraph { a -> b -> c; a -> c }",
        "/* x */ strict DiGraph \"g\"\n{\nrankdir=LR; node [shape=box]\na:p:n -> {b; c} [label=\"]\"]\n\"b\" -> <c>\n}\n",
        "digraph g { subgraph s { b -> c } a -> subgraph s {} }",
        "digraph { a, \"\" + \"b\" -> c // x\n a -> b }",
        r#"{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links":
            [{"source": "a", "target": "b"}, {"target": "c", "source": "a", "key": 0},
             {"source": "b", "target": "\u0063"}]}"#,
        r#"{"edges": [{"source": 0, "target": 1}, {"source": 0, "target": 2}, {"source": 1,
            "target": 2}], "nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}]}"#,
        r#"[["a", "b"], ["a", "c", {}], ["b", "c"]]"#,
        r#"{"a": ["b", "c"], "b": ["c"], "c": []}"#,
        r#"[["a", "b", 1], ["a", "c", NaN], ["b", "c", -Infinity]]"#,
        r#"{"nodes": [{"id": "a", "x": Infinity}, {"id": "b", "y": "NaN\\"}, {"id": "c"}], "links":
            [{"source": "a", "target": "b", "weight": NaN}, ["a", "c"], ["b", "c"]]}"#,
        r#"[{"from": "a", "to": "b"}, {"from": "a", "to": "c"}, {"from": "b", "to": "c"}]"#,
        r#"{"target": {"0": "b", "1": "c", "2": "c"}, "source": {"0": "a", "1": "a", "2": "b"}}"#,
        r#"{"columns": ["w", "source", "target"], "index": [0, 1, 2],
            "data": [[1, "a", "b"], [null, "a", "c"], [2, "b", "c"]]}"#,
        r#"{"schema": {"fields": []}, "data": [{"index": 0, "source": "a", "target": "b"},
            {"source": "a", "target": "c"}, {"source": "b", "target": "c"}]}"#,
    ];
    assert_reads(false, &files.map(|file| (file, "a>b|a>c|b>c")));
}

#[test]
fn names_are_any_text() {
    assert_reads(
        false,
        &[
            ("New York,Los Angeles\nYork,New York\n", "New York>Los Angeles|York>New York"),
            ("New York -> St. John's\n", "New York>St. John's"),
            ("a, b\tc\nc\td; e\n", "a, b>c|c>d; e"),
            ("\"a,b\",\"say \"\"x\"\"\"\n\"a,b\",\"#\"\n", "a,b>#|a,b>say \"x\""),
            ("from,to\n\" a\",\"b\nc\"\n5\" disk,\" a\"\n", " a>b\nc|5\" disk> a"),
            ("from,to\n:(,a -> b\na -> b,x: y)\n", ":(>a -> b|a -> b>x: y)"),
            ("from,to\n\"a\nb\",c\n", "a\nb>c"),
            ("from,to\na, \"b\nc\" \n", "a>b\nc"),
            ("C# F#\nF# a-b\n", "C#>F#|F#>a-b"),
            ("sep=,\na;b,c\nc,&amp;\n", "a;b>c|c>&amp;"),
            ("room #1,room #2\n", "room #1>room #2"),
            ("12:30 13:00\n13:00 http://x\n", "12:30>13:00|13:00>http://x"),
            ("New York -> York -> New York\n", "New York>York|York>New York"),
            ("(0, 0) (0, 1) {}\n", "(0, 0)>(0, 1)"),
            ("[1,2] -> [1,1]\n", "[1,2]>[1,1]"),
            ("{1,2}: {1} {2}\n", "{1,2}>{1}|{1,2}>{2}"),
            ("-1 -2\n01 2\n", "-1>-2|01>2"),
            ("a' a''\n甲 a'\n😀 é\n", "a'>a''|甲>a'|😀>é"),
            ("graph tree\ndigraph graph\n", "digraph>graph|graph>tree"),
            (r#"{"source": ["a"], "a": ["target"], "target": []}"#, "a>target|source>a"),
            (r#"{"u": ["v"], "v": ["NaN"]}"#, "u>v|v>NaN"),
            ("a \u{e9}\ne\u{301} b\n", "a>é|é>b"),
            ("digraph { \"a \\\"b\\\"\" -> \"node\"; -1.5; 甲 }", "a \"b\">node|-1.5|甲"),
            (
                r#"{"nodes": [{"id": [0, 1]}, {"id": 99999999999999999999}], "links": []}"#,
                "(0, 1)|99999999999999999999",
            ),
        ],
    );
}

#[test]
fn an_undirected_edge_is_a_move_each_way() {
    let json = r#"{"directed": false, "links": [{"source": "a", "target": "b"}]}"#;
    let gephi = "Source,Target,Type\na,b,Undirected\n";
    assert_reads(
        false,
        &["a -- b", "a - b", "a <-> b", "graph { a -- b }", json, gephi]
            .map(|file| (file, "a>b|b>a")),
    );
    assert_eq!(edge_count("graph { a -- b; b -- a }"), 2);
    assert_eq!(edge_count("strict graph { a -- b; b -- a }"), 1);
    assert_eq!(edge_count("graph { a -- b [key=0]; b -- a [key=0]; a -- b [key=1]; a -- b }"), 3);
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    assert_reads(
        false,
        &[
            ("digraph { subgraph x { subgraph s {a} } z -> subgraph s {b} }", "z>b|a"),
            ("digraph { subgraph x { subgraph s {a} } z -> subgraph x {b} }", "z>a|z>b"),
            ("digraph { subgraph x { subgraph s {a} } subgraph x { z -> subgraph s {} } }", "z>a"),
            ("digraph { { subgraph s {a} } { z -> subgraph s {b} } }", "z>b|a"),
            ("digraph { 甲\u{3000}乙 -> c\u{a0} }", "甲\u{3000}乙>c\u{a0}"),
            (r#"digraph { "a\\b" -> "a\b" -> "c\\" -> <d\> }"#, r"a\\b>a\b|a\b>c\\|c\\>d\"),
            ("digraph { \"a\\\nb\" -> .5 [dir=forward] }", "ab>.5"),
        ],
    );
    assert_eq!(edge_count("digraph { a -> {b c} [key=x]; a -> b [key=x] }"), 2);
    assert_eq!(edge_count("digraph { {a a} -> b; c, c -> d }"), 3);
    assert_noted(
        false,
        None,
        &[
            ("digraph { a -> b [dir=back] }", "a>b", "line 1: `dir=back`"),
            ("digraph { edge [color=red, dir=\"both\"]; a -> b }", "a>b", "only the drawing"),
            ("graph { a -- b [dir=forward] }", "a>b|b>a", "only the drawing"),
        ],
    );
    assert_refused(
        None,
        &[
            ("digraph {\na -> b\n", "line 3", "closing `}`"),
            ("digraph {\na -- b }", "line 2", "`->`"),
            ("digraph {\na-b -> c }", "line 2", "quotes"),
            ("digraph {\n1a -> c }", "line 2", "quotes"),
            ("digraph {\na.1 -> c }", "line 2", "quotes"),
            ("digraph {\na ->\nnode [shape=box] }", "line 3", "quotes"),
            ("digraph { subgraph s {a} -> subgraph s {b} }", "line 1", "twice"),
            ("digraph { a }\ndigraph { b }", "line 2", "one graph"),
        ],
    );
}

#[test]
fn counts_are_told_from_an_edge_by_one_rule() {
    let (counts, edge) = ("if it is an edge, use --graph-format edges", "to skip it, use --header");
    assert_noted(
        false,
        None,
        &[
            ("4 3\n4 1\n1 3\n2 3\n", "1>3|2>3|4>1", counts),
            ("3 2\n1 2\n2 3\n", "1>2|2>3", counts),
            ("3 2\n2 1\n1 0\n", "1>0|2>1", counts),
            ("4 3\n0 1\n1 2\n0 2\n", "0>1|0>2|1>2|3", counts),
            ("4 3\n2 3 7\n3 4 9\n2 4 1\n", "2>3|2>4|3>4|1", counts),
            ("3 2\n1 2\n2 3\n1\n", "1>2|2>3", "line 4: `1` is read as a vertex"),
            ("3 3\na b\na c\nb c\n", "a>b|a>c|b>c", counts),
            ("3 4\n2 3\n1 2\n", "1>2|2>3|3>4", edge),
            ("2 3\n1 2\n1 3\n", "1>2|1>3|2>3", edge),
            ("3 2\n3 1\n2 1\n1 0\n", "1>0|2>1|3>1|3>2", edge),
            ("3 3\n0 1\n1 3\n0 3\n", "0>1|0>3|1>3|3>3", edge),
            ("3 2\n10 20\n20 30\n", "10>20|20>30|3>2", edge),
            ("1 2\n2 3\n3 4\n", "1>2|2>3|3>4", ""),
            ("0 1\n1 2\n", "0>1|1>2", ""),
            ("3 -> 2\n2 1\n1 0\n", "1>0|2>1|3>2", ""),
            ("1 2\n", "1>2", ""),
            ("2 1 {}\n1 2 {}\n", "1>2|2>1", ""),
            ("2 1 {'w': 1}\n1 2 {'w': 1}\n", "1>2|2>1", ""),
        ],
    );
}

#[test]
fn header_skips_the_first_line() {
    assert_reads(
        true,
        &[
            ("3 2\n2 1\n1 0\n", "1>0|2>1"),
            ("9 9\n1 2\n", "1>2"),
            ("3 1 5\n1 2\n", "1>2|3"),
            ("0,1\n3,2\n", "3>2"),
            ("# made today\nleft right\na b\n", "a>b"),
            ("to,from\na,to\n", "to>a"),
            ("sep=;\nleft;right\na,b;c\n", "a,b>c"),
            ("%\u{feff} x\nleft right\na b\n", "a>b"),
            ("A \"title\na b\n", "a>b"),
        ],
    );
    assert_noted(true, None, &[("# from to\na b\n", "a>b", "the heading to skip")]);
}

#[test]
fn a_line_with_two_meanings_gets_a_note_with_the_other() {
    let (header, edges, lists) = ("--header", "--graph-format edges", "--graph-format adjacency");
    let time = "#x.py\n# GMT Mon Jan  1 00:00:00 2024\n# \na b 1\n";
    assert_noted(
        false,
        None,
        &[
            ("0,1\n3,2\n2,1\n3,0\n", "0>1|2>1|3>0|3>2", header),
            ("start end\na b\n", "a>b", edges),
            ("u,v\nx,y\n", "x>y", edges),
            ("node1 node2\nnode3 node4\n", "node3>node4", edges),
            ("start end\nstart x\n", "start>end|start>x", header),
            ("parent child\nchild x\n", "child>x|parent>child", header),
            ("left,right\na,b\n", "a>b|left>right", header),
            ("a b\nb from\nfrom to\n", "a>b|b>from|from>to", "line 3"),
            ("from,to\na,b\nfrom,to\n", "a>b", "repeats the heading"),
            ("source,target\n%a,b\nb,c\n", "%a>b|b>c", "if it is a comment"),
            ("source,target\n#a,//b\n//b,c\n", "#a>//b|//b>c", "if it is a comment"),
            ("source,target\n# a,b\nb,c\n", "b>c", "--graph-format csv"),
            ("source,target\na,Item # 2\n", "a>Item", "--graph-format csv"),
            ("from,to,cost\n:\"a,b\",c\n", ":\"a>b\"", "between two quotes"),
            ("x\"a,b\"\n", "x\"a>b\"", "between two quotes"),
            ("from,to,cost\n(0,1),b\n", "(0,1)>b", "--graph-format csv"),
            ("a,#1\n#1,b\n", "a>#1", "line 2: `#1,b` is read as a comment"),
            ("%a b\nb c\n", "b>c", "quotes"),
            ("# x\n# GMT y\na b 1\nb c 2\n", "a>b|b>c", lists),
            ("a b nan\n", "a>b", lists),
            ("1 2 0.5\n2 3 1.0\n", "1>2|2>3", lists),
            (time, "a>1|a>b", edges),
            ("a b\nc\n", "a>b|c", "line 2"),
            ("from,to,cost\na,b,1\nTotal,,3\n", "a>b|Total", "line 3"),
            ("a,b\nb,c\nNew York\n", "New>York|a>b|b>c", "line 3"),
            ("a b\na,c\nb -> c\na;b\na\tb\n", "a>b|a>c|b>c", "line 2"),
            ("a;b,c\nc,d\n", "a;b>c|c>d", "sep=;"),
            ("a:b c\n", "a:b>c", "colon"),
            ("a -> b: 5\n", "a>b: 5", "colon"),
            ("01 2\n1 3\n", "01>2|1>3", "`01` and `1`"),
            ("1 2\n２ 3\n", "1>2|２>3", "`2` and `２`"),
            ("10,2\n2,1e1\n", "10>2|2>1e1", "`10` and `1e1`"),
            ("Bath,b\nb,BATH.\n", "Bath>b|b>BATH.", "`Bath` and `BATH.`"),
            ("a b\nb 'a'\n", "a>b|b>'a'", "`a` and `'a'`"),
            (r#"[["a", "b"], ["B", "c"]]"#, "B>c|a>b", "`b` and `B`"),
            (r#"{"nodes": [{"id": "a"}, {"id": "b"}], "links": [["a", "B"]]}"#, "a>B|b", "`B`"),
            (r#"{"source": ["a", "b"], "target": ["b", "c"]}"#, "a>b|b>c", lists),
            (r#"{"x": ["a"], "y": ["b"]}"#, "x>a|y>b", edges),
            (r#"{"a": [["b", 1]]}"#, "a>(b, 1)", "one vertex"),
            (r#"[["from", "to"], ["a", "b"]]"#, "a>b|from>to", "heading"),
        ],
    );
}

#[test]
fn a_named_format_gives_the_other_reading() {
    let columns = r#"{"source": ["a"], "target": ["b"]}"#;
    assert_noted(
        false,
        Some(Edges),
        &[
            ("4 3\n4 1\n1 3\n2 3\n", "1>3|2>3|4>1|4>3", ""),
            ("start end\na b\n", "a>b|start>end", ""),
            ("1 2 3\n01 2 x y\n4\n", "01>2|1>2|4", ""),
            ("graph TD\n- a\n", "->a|graph>TD", ""),
            (columns, "a>b", ""),
            (r#"{"x": ["a"], "y": ["b"]}"#, "a>b", ""),
            ("[[1, 2, 3]]", "1>2", ""),
            ("digraph { a -> b }", "a>b", ""),
        ],
    );
    let lists =
        [("1 2 3\n2,3\n4\n", "1>2|1>3|2>3|4", "separator"), (columns, "source>a|target>b", "")];
    assert_noted(false, Some(Adjacency), &lists);
    assert_noted(false, Some(Contest), &[("3 1\n1 2\n", "1>2|3", ""), ("2 0\n", "1|2", "")]);
    assert_noted(
        false,
        Some(Csv),
        &[
            ("# a,x: y\nx: y,b -> c # d\n", "# a>x: y|x: y>b -> c # d", ""),
            ("(a,b)\n", "(a>b)", ""),
        ],
    );
    assert_refused(
        Some(Contest),
        &[("3 3\n1 2\n", "line 1", "m edges"), ("2 1\n1 3\n", "line 1", "1 to n")],
    );
    assert_refused(Some(GraphFormat::Dot), &[("a b\n", "line 1", "`digraph`")]);
    assert_refused(Some(GraphFormat::Json), &[("a b\n", "line 1", "JSON")]);
}

#[test]
fn a_file_with_two_meanings_or_none_is_refused_at_its_line() {
    assert_refused(
        None,
        &[
            ("A report,\na,b\nb,c\n", "line 1", "title"),
            ("My graph\na,b\nb,c\n", "line 1", "title"),
            ("3 2 1\n1 2\n2 3\n", "line 1", "--header"),
            ("3\n0 1\n1 3\n", "line 1", "--header"),
            ("left,right\n1,2\n2,3\n", "line 1", "--header"),
            ("target,weight\nb,1.5\nc,2\n", "line 1", "`source` and `target`"),
            ("vertex: successors\na: b c\n", "line 1", "--header"),
            ("source target\nsource a\n", "line 1", "--header"),
            ("#\n# GMT Mon Jan 1 0:0:0 2024\na 1\nb {'w': 1}\nb 0\n", "line 4", "multiline"),
            ("a b\nb c d\n", "line 2", "`a: b c`"),
            ("1 2 3\n2 3 4\n", "line 1", "source,target,weight"),
            ("from,to\na,b,c\n", "line 2", "more cells"),
            ("from,to\n,b\n", "line 2", "no start"),
            ("a b\n\"b c\n", "line 2", "does not close"),
            ("from,to\n\"a,b\n\"c,d\n", "line 2", "does not close"),
            ("from,to\na,\"b\nc,d\n", "line 2", "does not close"),
            ("a;b,c\n", "line 1", "sep=;"),
            ("step: 1,end\nend,x\n", "line 1", "--graph-format csv"),
            ("a -> b c\nb -> c\n", "line 1", "commas"),
            ("a -> b, c -> d\n", "line 1", "one to a line"),
            ("a: New York\nNew York: b\n", "line 2", "quotes"),
            ("a-b\nb-c\n", "line 1", "no edge"),
            ("(a, b)\n(b, c)\n", "line 1", "no edge"),
            ("{\"links\": [\n{\"source\": 1}]}", "line 2", "`target`"),
            ("{\"links\": [\n{\"source\": 1, ", "line 2", "broken"),
            ("{\"nodes\": [{\"id\": 1},\n{\"id\": \"1\"}], \"links\": []}", "line 2", "two nodes"),
            ("{\"a\": [\"b\"],\n\"a\": []}", "line 2", "twice"),
            ("{\"links\": [],\n\"directed\": \"no\"}", "line 2", "true or false"),
            ("[[1, 2]\n [2, 3]]", "line 2", "column 2: expected `,`"),
            ("[[1, 2],\n]", "line 2", "trailing comma"),
            (r#"{"directed": true, "nodes": [], "links": []} x"#, "line 1", "more follows"),
            (r#"{"directed": true, "nodes": [], "links": [], "links": []}"#, "line 1", "twice"),
            (r#"{"directed": true, "nodes": [], "links": [], "edges": []}"#, "line 1", "both"),
            ("[[1, NaN]]", "line 1", "no name"),
            ("[[1, 2, 3]]", "line 1", "--graph-format edges"),
            (r#"{"columns": ["x", "y"], "data": [[1, 2]]}"#, "line 1", "`source` and `target`"),
            (r#"{"a": {"b": {}}, "b": {}}"#, "the JSON", "node_link_data"),
            ("", "the graph", "no vertices"),
            ("from,to\n", "the graph", "no vertices"),
            ("1,2\n2,NaN\n", "`NaN`", "numbered"),
            ("from,to\n1,2\n#N/A,3\n", "`#N/A`", "numbered"),
            ("1,2.0\n2,\n", "`2` and `2.0`", "two vertices"),
        ],
    );
}

#[test]
fn another_format_is_refused_by_name() {
    let files = [
        ("a:\n  - b\n  - c\nb:\n  - c\n", "YAML"),
        ("a:\n- b\n", "YAML"),
        ("a:\n  b: 1\n", "YAML"),
        ("---\na: [b]\n", "YAML"),
        ("graph TD\n  A --> B\n", "Mermaid"),
        ("```mermaid\n%% x\nflowchart LR;\n  A --> B\n```\n", "Mermaid"),
        ("1 a\n2 b\n3 c\n#\n1 2\n2 3 label\n", "TGF"),
        ("% a path\n3 2\n2\n1 3\n2\n", "METIS"),
        ("Dhc\n", "graph6"),
        (":Fa@x^\n", "sparse6"),
        ("c a path\np edge 2 1\ne 1 2\n", "DIMACS"),
        ("p tw 2 1\n1 2\n", "DIMACS"),
        ("<?xml version='1.0'?>\n<graphml>", "GraphML"),
        ("<?xml version='1.0'?>\n<gexf>", "GEXF"),
        ("# x\ngraph\n[\n", "GML"),
        ("% x\n*Vertices 2\n", "Pajek"),
        ("%%MatrixMarket matrix\n2 2 1\n1 2\n", "Matrix Market"),
        ("| from | to |\n|---|---|\n| a | b |\n", "Markdown"),
        ("[('a', 'b')]", "Python"),
        ("{\"source\": 1, \"target\": 2}\n{\"source\": 2, \"target\": 3}\n", "JSON Lines"),
    ];
    assert_refused(None, &files.map(|(file, name)| (file, "this is ", name)));
    for (path, name) in [("c4.metis", "METIS"), ("g.XLSX", "spreadsheet"), ("g.txt.gz", "archive")]
    {
        let files = [(path, "4 4\n2 4\n1 3\n2 4\n1 3\n")];
        let opened = testing::open(grundy_graph::CATALOGUE, &format!("graph:{path}"), &files);
        assert!(opened.err().is_some_and(|error| error.to_string().contains(name)), "{path}");
    }
    assert_reads(false, &[("a b\nb c\n#\na b\n", "a>b|b>c"), ("p q\nc p\n", "c>p|p>q")]);
}

#[test]
fn a_graph_past_the_memory_limit_is_refused() {
    let mut limits = Limits::default();
    limits.memory = 1 << 20;
    let budget = Budget::new(limits);
    let side: String = (0..2000).map(|vertex| format!("v{vertex} ")).collect();
    for file in [
        "1000000000 3\n1 2\n2 3\n1 3\n".into(),
        format!("digraph {{ {{{side}}} -> {{{side}}} }}"),
        format!("digraph {{ {{{}}} }}", "a ".repeat(100_000)),
        format!("a,b{}", ",".repeat(100_000)),
        format!("0 300000\n#{}", " ".repeat(1 << 21)),
    ] {
        assert!(Graph::read(&file, false, None, &budget).unwrap_err().is_limit());
        assert_eq!(budget.free_memory(), 1 << 20);
    }
    assert_refused(None, &[(&format!("digraph {}", "{".repeat(100_000)), "line 1", "nest")]);
}

#[test]
fn a_long_line_of_open_brackets_is_read_in_one_pass() {
    assert_eq!(edge_count(&"(a -> ".repeat(100_000)), 99_999);
}

#[test]
fn any_names_come_back_from_quotes() {
    let marks =
        ["a", "1", " ", ",", ";", "\t", "\"", "#", "%", "//", ": ", "->", "(", "}", "é", "\\", "'"];
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let mut name = || (0..rng.usize(1..5)).map(|_| marks[rng.usize(..marks.len())]).collect();
        let names: [String; 2] = [name(), name()];
        let [from, to] = names.each_ref().map(|name| format!("\"{}\"", name.replace('"', "\"\"")));
        let edges =
            [",", ", ", ";", "\t", " ", " -> ", ": "].map(|mark| format!("{from}{mark}{to}"));
        for file in edges.into_iter().chain([format!("to,from\n{to},{from}\n")]) {
            let read = read_as(&file, false, None).map(|(graph, _)| graph);
            assert_eq!(read, Ok(names.join(">")), "{file}");
        }
    }
}

#[test]
fn plain_pairs_are_read_as_the_same_rows_with_a_space_after_them() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let pieces = [
            "a b\n",
            "1 2\n",
            "b 1\n",
            "_x a",
            "a ",
            "2",
            "\n",
            "é ",
            "#",
            "a->b\n",
            "a b 0.5\n",
            "from to w\n",
            "from to\n",
            "to from\n",
        ];
        let file: String = (0..8).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let file = file.replace(' ', [" ", ",", "\t"][rng.usize(..3)]).replace("->", " -> ");
        let format = [None, Some(Edges), Some(Adjacency), Some(Csv)][rng.usize(..4)];
        let read = |file: &str| read_as(file, false, format).ok().map(|(graph, _)| graph);
        assert_eq!(read(&file), read(&file.replace('\n', " \n")), "{file}");
    }
}

#[test]
fn any_jumble_of_marks_is_read_or_refused() {
    let marks: Vec<&str> = "a~b~1~2~0~ ~ ~\n~\n~\t~,~;~:~->~--~<-~\"~'~\\~#~(~)~[~]~{~}~é~→~“~”~from~to~node~moves~=~<~>".split('~').collect();
    let formats = [None, None, None, Some(Edges), Some(Adjacency), Some(Contest), Some(Csv)];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let start = ["", "", "", "digraph {", "{\"links\":[", "from,to\n", "3 1\n"][rng.usize(..7)];
        let file = (0..rng.usize(..12))
            .fold(start.to_owned(), |file, _| file + marks[rng.usize(..marks.len())]);
        let (header, format) = (rng.usize(..4) == 0, formats[rng.usize(..formats.len())]);
        if let Ok(graph) = Graph::read(&file, header, format, &Budget::default()) {
            assert!(
                (0..).zip(graph.names.iter()).all(|(v, name)| graph.names.find(name) == Some(v)),
                "{file}"
            );
        }
    }
}

/// Only the first link of a file always goes through the JSON parser.
#[test]
fn a_link_means_the_same_in_any_place() {
    let ids = [
        "7",
        "0",
        "07",
        "-7",
        "7.5",
        "7e2",
        "7x",
        "\"7\"",
        "\"\"",
        "\"é,}\"",
        "\"a\\\"b\"",
        "\"\\u0061\"",
        "\"a\tb\"",
        "\"a",
        "[1, 2]",
        "null",
        "",
        "123456789012345678901234567890",
    ];
    let forms = [
        "[A, B]",
        "[ A ,\nB ]",
        "[A, B, 1]",
        "[A B]",
        r#"{"source":A,"target":B}"#,
        r#"{ "source": A , "target": B }"#,
        r#"{"source": A, "target": B, "source": 1}"#,
    ];
    for (form, a, b) in
        forms.iter().flat_map(|form| ids.map(|a| ids.map(|b| (form, a, b)))).flatten()
    {
        let link = form.replace('A', a).replace('B', b);
        let moves = |file: String| read_as(&file, false, None).ok().map(|read| read.0);
        assert_eq!(
            moves(format!("[[1, 2], {link}]")),
            moves(format!("[{link}, [1, 2]]")),
            "{link}"
        );
    }
}

#[test]
fn long_names_keep_their_vertices_from_batch_to_batch() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut name = || format!("{}{}", "v".repeat(random.usize(1..20)), random.u32(..200));
    let edges: Vec<[String; 2]> = (0..5000).map(|_| [name(), name()]).collect();
    let file: String = edges.iter().map(|[from, to]| format!("{from} {to}\n")).collect();
    let graph = Graph::read(&file, false, Some(Edges), &Budget::default()).unwrap();
    assert!(
        graph.edges.iter().map(|edge| edge.map(|end| graph.names.get(end).to_owned())).eq(edges)
    );
    assert!(
        (0..).zip(graph.names.iter()).all(|(vertex, name)| graph.names.find(name) == Some(vertex))
    );
}
