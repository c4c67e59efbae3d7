const loading = document.querySelector("#loading") as HTMLElement;
// Unlike an empty link, this keeps a shared scene in the address.
(loading.querySelector("a") as HTMLElement).onclick = (event) => {
  event.preventDefault();
  location.reload();
};

try {
  // Imported here, so that a browser that cannot load the module is told why.
  const { play } = await import("./play.js");
  loading.hidden = true;
  await play(document.querySelector("canvas") as HTMLCanvasElement);
} catch (error) {
  const [heading, reason] = [loading.querySelector("p"), loading.querySelector("span")];
  (heading as HTMLElement).textContent = "Carom has stopped";
  (reason as HTMLElement).textContent = (error as Error).message;
  loading.className = "stopped";
  loading.hidden = false;
  throw error;
}
