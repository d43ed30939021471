// What release 0.2 wrote for one puzzle with one file. Visitors still have such things, so never edit these.

export const TEXT =
  '// Küchenboden 🧩\ntile floor {\n    grid from "plans/floor.csv"\n    pieces any domino\n    count\n}\n';

export const LINK =
  "#spec=eJx1jDEOgkAQRa8y-TURazqiHXIClmJdBt1kmSXsKhrCWSyNd7DzQh7BRDoTu5f3fv4E0R0jQ_F6miMjQeRLRIY0pUXJ3jcs9L7dH0qidUyt836gSQkR0WGwDbWD70ihd1pC-s0rE84Ky6S3bDiQlis1vrPiF238SaKSWQkStNZxQFZVvydIUG7GcbfNQ5mvi3-Mup4_Ib1GlA";

/** Runs in the page, and stores the puzzle as that release did. */
export async function keep(text: string): Promise<void> {
  const [id, key] = ["31415926532718281828", "puzzlespec.draft.31415926532718281828"];
  localStorage.setItem(key, JSON.stringify({ id, name: "Küche", text, saved: 1790000000000 }));
  const files = new Map([["plans/floor.csv", new TextEncoder().encode("0,0,0,0\r\n".repeat(3))]]);
  const opening = indexedDB.open("keyval-store");
  opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
  await new Promise((resolve) => opening.addEventListener("success", resolve));
  const writing = opening.result.transaction("keyval", "readwrite");
  writing.objectStore("keyval").put(files, key);
  await new Promise((resolve) => writing.addEventListener("complete", resolve));
}
