//! Stress majorisation: distances on the page follow distances in the graph.

use crate::scene::Point;

const ROUNDS: usize = 200;

/// Places for `count` vertices, with edges about 1 long and y upward. The vertices of `ground`
/// stay at height 0, and the others above it.
pub fn places(count: usize, edges: &[(usize, usize)], ground: &[usize]) -> Vec<Point> {
    let distance = distances(count, edges);
    let depth = |vertex: usize| ground.iter().map(|&low| distance[low][vertex]).reduce(f32::min);
    let depths: Vec<Option<f32>> = (0..count).map(depth).collect();
    let xs = principal_axis(&distance, &[]);
    let ys = principal_axis(&distance, &xs);
    // Twins start a little apart, or they would never part.
    let nudge = |vertex: usize, turn: f32| 0.1 * (vertex as f32 * turn).sin();
    let start = |v: usize| (xs[v] + nudge(v, 2.4), depths[v].unwrap_or(ys[v] + nudge(v, 1.1)));
    let mut places: Vec<Point> = (0..count).map(start).collect();
    for _ in 0..ROUNDS {
        for vertex in 0..count {
            let (here, mut sum, mut weights) = (places[vertex], (0.0, 0.0), 0.0);
            for (other, there) in places.iter().enumerate().filter(|pair| pair.0 != vertex) {
                let (apart, wanted) =
                    ((here.0 - there.0, here.1 - there.1), distance[vertex][other]);
                let stretch = wanted / (apart.0 * apart.0 + apart.1 * apart.1).sqrt().max(1e-3);
                let weight = 1.0 / (wanted * wanted);
                sum = (
                    sum.0 + weight * (there.0 + apart.0 * stretch),
                    sum.1 + weight * (there.1 + apart.1 * stretch),
                );
                weights += weight;
            }
            if weights > 0.0 {
                let (x, y) = (sum.0 / weights, sum.1 / weights);
                places[vertex] = match depths[vertex] {
                    None => (x, y),
                    Some(0.0) => (x, 0.0),
                    Some(depth) => (x, (0.6 * y + 0.4 * 0.85 * depth).max(0.6)),
                };
            }
        }
    }
    // Of the two mirror images, the one that begins on the left.
    let ends = if let [first, .., last] = *ground { (first, last) } else { (0, count.max(1) - 1) };
    if count > 0 && places[ends.0].0 > places[ends.1].0 {
        places.iter_mut().for_each(|place| place.0 = -place.0);
    }
    places
}

/// All distances. Vertices without a path between them count as just beyond the furthest.
fn distances(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<f32>> {
    let mut neighbours = vec![Vec::new(); count];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |start: usize| {
        let (mut row, mut queue) =
            (vec![f32::NAN; count], std::collections::VecDeque::from([start]));
        row[start] = 0.0;
        while let Some(vertex) = queue.pop_front() {
            for &next in &neighbours[vertex] {
                if row[next].is_nan() {
                    row[next] = row[vertex] + 1.0;
                    queue.push_back(next);
                }
            }
        }
        row
    };
    let mut rows: Vec<Vec<f32>> = (0..count).map(from).collect();
    let apart = 0.6 * rows.iter().flatten().copied().fold(1.0, f32::max) + 1.0;
    for distance in rows.iter_mut().flatten().filter(|distance| distance.is_nan()) {
        *distance = apart;
    }
    rows
}

/// The coordinate that explains most of the distances, at right angles to `earlier`: classical
/// scaling, by the power method.
fn principal_axis(distance: &[Vec<f32>], earlier: &[f32]) -> Vec<f32> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let turn = if earlier.is_empty() { 0.7 } else { 1.9 };
    let mut axis: Vec<f32> =
        (0..distance.len()).map(|vertex| (vertex as f32 * turn + 4.0).sin()).collect();
    let mut strength = 0.0;
    for round in 0..=40 {
        if round > 0 {
            let entry = |row: &Vec<f32>| row.iter().zip(&axis).map(|(d, x)| -0.5 * d * d * x).sum();
            axis = distance.iter().map(entry).collect();
        }
        let mean = axis.iter().sum::<f32>() / axis.len() as f32;
        let overlap = dot(&axis, earlier) / dot(earlier, earlier).max(1e-9);
        for (vertex, x) in axis.iter_mut().enumerate() {
            *x -= mean + overlap * earlier.get(vertex).unwrap_or(&0.0);
        }
        strength = dot(&axis, &axis).sqrt().max(1e-9);
        axis.iter_mut().for_each(|x| *x /= strength);
    }
    axis.into_iter().map(|x| x * strength.sqrt()).collect()
}
