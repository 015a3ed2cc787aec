// A textarea gives back every line ending as LF, whatever it was given.

/** `edited` with the line endings of `original`: a kept line has its own, and any other has that of the line before. */
export function withEndingsOf(original, edited) {
  const parts = original.split(/(\r\n|\r|\n)/);
  const endings = new Map();
  for (let at = parts.length - 3; at >= 0; at -= 2) {
    if (!endings.has(parts[at])) endings.set(parts[at], []);
    endings.get(parts[at]).push(parts[at + 1]);
  }
  let ending = parts[1] ?? "\n";
  const lines = edited.split("\n");
  const last = lines.pop();
  return lines.map((line) => line + (ending = endings.get(line)?.pop() ?? ending)).join("") + last;
}
