/** Has the service worker keep this page and each file that it loads, so that it opens with no connection. */

/** @param {string} game */
export async function keepForOffline(game) {
  // There is no worker on a plain HTTP host, nor in some private windows.
  if (!(await navigator.serviceWorker?.register("/sw.js").catch(() => null))) return;
  const { active } = await navigator.serviceWorker.ready;
  const release = new URL("..", import.meta.url).href;
  const words = `/words/${document.documentElement.lang}.json`;
  active?.postMessage({ release, pages: ["/", `/${game}`, "/offline", words], files: [] });
  new PerformanceObserver((loaded) => {
    const files = loaded
      .getEntries()
      .map(({ name }) => name.split("#")[0])
      .filter((name) => name.startsWith(release));
    if (files.length) active?.postMessage({ release, pages: [], files });
  }).observe({ type: "resource", buffered: true });
}
