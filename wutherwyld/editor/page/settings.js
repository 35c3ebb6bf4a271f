// Small preferences. To lose one does no harm, so a browser that will not keep them is no fault.

/** @type {(storage: "localStorage" | "sessionStorage") => { get: <T>(key: string, otherwise: T) => T, set: (key: string, value: unknown) => void }} */
const keptIn = (storage) => ({
  get(key, otherwise) {
    try {
      return JSON.parse(window[storage].getItem(`wutherwyld-editor/${key}`) ?? "") ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  set(key, value) {
    try {
      window[storage].setItem(`wutherwyld-editor/${key}`, JSON.stringify(value));
    } catch {}
  },
});

export const settings = keptIn("localStorage");
/** For this tab only: they outlive a reload. */
export const tabSettings = keptIn("sessionStorage");

export function applyTheme() {
  document.documentElement.dataset.theme = settings.get("theme", "");
}

/** @param {"light" | "dark" | ""} theme */
export function setTheme(theme) {
  settings.set("theme", theme);
  applyTheme();
  dispatchEvent(new Event("theme"));
}
