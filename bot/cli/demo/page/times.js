// Shows moments as Discord does. Everyone in the demo lives in the server's time zone.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
  // These two are the page's own.
  day: { dateStyle: "full" },
  clock: { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
};
// Each unit is used from two of it, except that a turn's seconds are counted from five minutes.
const UNITS = [["year", 31557600, 2], ["month", 2629800, 2], ["day", 86400, 2], ["hour", 3600, 2], ["minute", 60, 5]];
const formats = new Map();

export function format(moment, style, { id, offset }) {
  const key = [style, id, offset].join();
  if (!formats.has(key)) {
    const inZone = (timeZone) => new Intl.DateTimeFormat("en-GB", { ...STYLES[style], timeZone });
    try {
      formats.set(key, inZone(id));
    } catch {
      formats.set(key, inZone(offset)); // The browser is older than the zone.
    }
  }
  return formats.get(key).format(moment * 1000);
}

function relative(seconds) {
  const length = Math.abs(seconds);
  const [unit, size] = UNITS.find(([, size, least]) => length > size * least) ?? [];
  const span = unit ? `${Math.round(length / size)} ${unit}s` : `${length} s`;
  return seconds >= 0 ? `in ${span}` : `${span} ago`;
}

export function showTimes({ now, zone }) {
  for (const time of document.querySelectorAll("time")) {
    const { moment = now, style } = time.dataset;
    const text = style === "R" ? relative(Math.round(moment - now)) : format(moment, style, zone);
    if (time.textContent !== text) time.textContent = text;
  }
}
