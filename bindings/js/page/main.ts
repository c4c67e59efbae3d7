try {
  // Imported here, so that a browser that cannot load the module is told why.
  const { play } = await import("./play.js");
  await play(document.querySelector("canvas") as HTMLCanvasElement);
} catch (error) {
  const alert = document.querySelector("[role=alert]") as HTMLElement;
  alert.textContent = `Carom has stopped: ${(error as Error).message}`;
  throw error;
}
