//! Which variable to decide next: the one that has been in the most recent conflicts.

/// What is left of a variable's activity after each conflict.
const DECAY: f32 = 0.993;
/// Activities are scaled down before they pass this.
const LARGEST: f32 = 1e30;
const NOT_QUEUED: u32 = u32::MAX;

/// A binary heap of variables, the most active first.
pub(super) struct Activities {
    activities: Vec<f32>,
    /// What a conflict adds. It grows, so that the earlier ones fade.
    increment: f32,
    heap: Vec<u32>,
    /// For each variable, its place in the heap.
    places: Vec<u32>,
}

impl Activities {
    /// Until the first conflict, the variables come in their order, from `start` and round again.
    pub fn new(variables: usize, start: usize) -> Self {
        let places: Vec<u32> =
            (0..variables).map(|variable| ((variable + variables - start) % variables) as u32).collect();
        let heap = (0..variables).map(|place| ((place + start) % variables) as u32).collect();
        let activities = places.iter().map(|&place| 1.0 - place as f32 / variables as f32).collect();
        Self { activities, increment: 1.0, heap, places }
    }

    pub fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.increment;
        if self.places[variable] != NOT_QUEUED {
            self.rise(variable as u32, self.places[variable] as usize);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > LARGEST {
            self.activities.iter_mut().for_each(|activity| *activity /= LARGEST);
            self.increment /= LARGEST;
        }
    }

    #[inline]
    pub fn push(&mut self, variable: usize) {
        if self.places[variable] == NOT_QUEUED {
            self.heap.push(variable as u32);
            self.rise(variable as u32, self.heap.len() - 1);
        }
    }

    pub fn first(&self) -> Option<usize> {
        self.heap.first().map(|&variable| variable as usize)
    }

    pub fn is_more_active(&self, a: usize, b: usize) -> bool {
        self.activities[a] > self.activities[b]
    }

    pub fn remove_first(&mut self) {
        let first = self.heap.swap_remove(0);
        self.places[first as usize] = NOT_QUEUED;
        let Some(&variable) = self.heap.first() else { return };
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).copied().unwrap_or(left);
            let child_place = 2 * place + 1 + usize::from(self.is_more_active(right as usize, left as usize));
            let child = self.heap[child_place];
            if !self.is_more_active(child as usize, variable as usize) {
                break;
            }
            self.put(child, place);
            place = child_place;
        }
        self.put(variable, place);
    }

    fn rise(&mut self, variable: u32, mut place: usize) {
        while place > 0 && self.is_more_active(variable as usize, self.heap[(place - 1) / 2] as usize) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn put(&mut self, variable: u32, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
