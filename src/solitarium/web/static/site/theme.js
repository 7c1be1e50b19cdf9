// Puts each stored preference on <html> as a data attribute. It is no module, so it runs before the
// first paint, and a dark page never flashes light.
try {
  const stored = JSON.parse(localStorage.getItem("solitarium.preferences") ?? "{}");
  for (const [name, value] of Object.entries(stored)) {
    if (/^[a-z]+$/i.test(name)) document.documentElement.dataset[name] = value;
  }
} catch {
  // Storage is switched off, so the defaults stand.
}
