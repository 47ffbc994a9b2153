// What a browser does about keys, clicks and sound unless it is told otherwise.

/**
 * The game cancels every key press, because `bevy_egui` has no on-screen keyboard otherwise. This spares those that
 * reload, zoom, copy and paste, and the browser's other shortcuts.
 * @returns {void}
 */
export function spareBrowserKeys() {
  const functionKeys = ['F5', 'F11', 'F12'];
  const workbenchShortcuts = ['a', 's', 'y', 'z'];
  addEventListener(
    'keydown',
    (event) => {
      const isShortcut = (event.ctrlKey || event.metaKey) && !workbenchShortcuts.includes(event.key.toLowerCase());
      if (isShortcut || functionKeys.includes(event.key)) event.preventDefault = () => {};
    },
    { capture: true },
  );
}

/**
 * A page is silent until its sound is resumed from within a click or a key press, which the game never is.
 * @returns {void}
 */
export function unlockSound() {
  if (typeof AudioContext !== 'function') return;
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const gesture of ['pointerup', 'touchend', 'keydown']) {
        addEventListener(gesture, () => this.state !== 'closed' && this.resume(), { capture: true });
      }
    }
  };
}
