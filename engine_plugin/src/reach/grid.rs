//! Finds the points near a place without looking at the rest.

use bevy::prelude::*;

/// How much wider than its radius a search is, so that rounding can't lose a point on its edge.
const MARGIN: f32 = 1.001;

/// Large odd numbers that send neighbouring cubes to different buckets.
const SCATTER: UVec3 = UVec3::new(73_856_093, 19_349_663, 83_492_791);

/// Numbered points, filed by the cube that each is in.
///
/// It is built afresh in each frame, so it hashes cubes straight into buckets, which costs a
/// fraction of what a `HashMap` does.
pub(super) struct Grid {
    side: f32,
    /// The position in `entries` of the latest point in each bucket. Its length is a power of two.
    latest: Vec<Option<u32>>,
    entries: Vec<Entry>,
}

struct Entry {
    point: usize,
    cube: IVec3,
    /// The one before it in its bucket.
    previous: Option<u32>,
}

impl Grid {
    /// A grid that suits searches of about this radius.
    pub(super) fn new(radius: f32, points: impl Iterator<Item = (usize, Vec3)>) -> Self {
        let most = points.size_hint().1.unwrap_or(0);
        let mut grid = Self {
            side: (2.0 * MARGIN * radius).max(f32::MIN_POSITIVE),
            latest: vec![None; most.next_power_of_two()],
            entries: Vec::with_capacity(most),
        };
        for (at, (point, place)) in (0..).zip(points) {
            let cube = grid.cube(place);
            let bucket = grid.bucket(cube);
            let previous = grid.latest[bucket].replace(at);
            grid.entries.push(Entry {
                point,
                cube,
                previous,
            });
        }
        grid
    }

    /// Every point within the radius, and some beyond it, in no particular order.
    pub(super) fn near(&self, centre: Vec3, radius: f32) -> Vec<usize> {
        let [low, high] = [-MARGIN, MARGIN].map(|way| self.cube(centre + way * radius.abs()));
        let cubes = (high.as_dvec3() - low.as_dvec3() + 1.0).element_product();
        if !(radius * radius).is_normal() || cubes > self.entries.len() as f64 {
            return self.entries.iter().map(|entry| entry.point).collect();
        }

        let mut found = Vec::new();
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    found.extend(self.inside(IVec3::new(x, y, z)));
                }
            }
        }
        found
    }

    fn inside(&self, cube: IVec3) -> impl Iterator<Item = usize> {
        let entry = |at: Option<u32>| Some(&self.entries[at? as usize]);
        let latest = entry(self.latest[self.bucket(cube)]);
        std::iter::successors(latest, move |later| entry(later.previous))
            .filter(move |entry| entry.cube == cube)
            .map(|entry| entry.point)
    }

    fn bucket(&self, cube: IVec3) -> usize {
        let mixed = cube.as_uvec3().wrapping_mul(SCATTER);
        (mixed.x ^ mixed.y ^ mixed.z) as usize & (self.latest.len() - 1)
    }

    /// The cubes that touch an axis are twice as wide, which costs less than rounding down.
    fn cube(&self, place: Vec3) -> IVec3 {
        (place / self.side).as_ivec3()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn a_search_finds_every_point_within_its_radius_once() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        // Whole numbers put many points exactly on the edge of a search.
        let mut coordinate = || rng.random_range(-12_i8..=12).into();
        let points: Vec<Vec3> = (0..400)
            .map(|_| Vec3::new(coordinate(), coordinate(), coordinate()))
            .collect();
        let radii = [0.0, 1.0, -3.0, 5.0, 1e30, f32::INFINITY, f32::NAN];

        for usual in radii {
            let grid = Grid::new(usual, points.iter().copied().enumerate());
            for (&centre, radius) in points.iter().zip(radii.into_iter().cycle()) {
                let is_near = |&at: &usize| centre.distance_squared(points[at]) <= radius * radius;
                let mut found = grid.near(centre, radius);
                found.retain(is_near);
                found.sort_unstable();
                let expected: Vec<usize> = (0..points.len()).filter(is_near).collect();
                assert_eq!(found, expected, "radius {radius} in a grid for {usual}");
            }
        }
    }
}
