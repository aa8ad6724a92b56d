// Keeps the screen on while a match is in play. Plain HTTP has no such power.

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

function adjust() {
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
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

document.addEventListener("visibilitychange", adjust);
