/** Passes the mouse and fingers on to the app. */

import { c } from "./games.js";

/** By a wheel event's `deltaMode`: pixels, lines, pages. */
const UNITS_A_NOTCH = [100, 3, 1];
const DEVICE_TOUCH = 1;

export function listenToPointers(app: number, canvas: HTMLCanvasElement): void {
  const placeOf = (event: MouseEvent): [number, number] => {
    const scale = canvas.width / canvas.clientWidth;
    return [event.offsetX * scale, event.offsetY * scale];
  };

  // A second mouse button comes as a move, so every event is compared with the one before.
  let held = [false, false];
  const followMouse = (event: PointerEvent) => {
    c.crm_app_pointer(app, ...placeOf(event));
    const now = [(event.buttons & 1) !== 0, (event.buttons & 6) !== 0];
    // A drag that began elsewhere, as in the playground's text, is no press.
    if (event.type === "pointermove" && !held.includes(true)) return;
    now.forEach((down, button) => {
      if (down !== held[button]) c.crm_app_click(app, button, Number(down));
    });
    held = now;
  };

  const follow = (event: PointerEvent) => {
    if (event.type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      canvas.focus();
    }
    const finger = event.pointerId;
    if (event.pointerType !== "touch") followMouse(event);
    else if (event.type === "pointerdown") c.crm_app_touch(app, finger, ...placeOf(event));
    else if (event.type === "pointermove") c.crm_app_drag(app, finger, ...placeOf(event));
    else c.crm_app_lift(app, finger);
  };
  canvas.onpointerdown = canvas.onpointermove = follow;
  canvas.onpointerup = canvas.onpointercancel = follow;
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    c.crm_app_wheel(app, -event.deltaY / UNITS_A_NOTCH[event.deltaMode]);
  };
  if (matchMedia("(pointer: coarse)").matches) c.crm_app_set_device(app, DEVICE_TOUCH);
}
