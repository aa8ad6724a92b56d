// Keeps the screen on while a match is in play. Plain HTTP has no such power.

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

function adjust() {
  if (wanted && !document.hidden) {
    // WebKit refuses until the first tap, so a refusal is forgotten.
    lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = null));
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

/** @param {boolean} playing */
export function keepAwake(playing) {
  wanted = playing;
  adjust();
}

for (const type of ["visibilitychange", "click"]) document.addEventListener(type, adjust);
