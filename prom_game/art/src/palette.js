// Colours that several people and things share.
export const BLACK = '#352d48';
export const CHARCOAL = '#3d3650';
export const CREAM = '#fbf3e0';
export const DENIM = '#40609f';
export const GOLD = '#f6cf57';
export const NAVY = '#2f3c6e';
export const RED = '#e0483e';
export const STEEL = '#b9c2cf';
