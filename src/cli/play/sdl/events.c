#include "cli/play/sdl/events.h"

#include <string.h>

enum {
    /* Apart, so that a stick held near the threshold does not chatter. */
    PUSHED = 16000,
    LET_GO = 11000
};

static void pass_key(crm_app *app, const SDL_KeyboardEvent *key) {
    bool down = key->state == SDL_PRESSED;
    if (key->repeat || (down && key->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))) {
        return;
    }
    const char *name = SDL_GetKeyName(key->keysym.sym);
    if (strncmp(name, "Keypad ", 7) == 0) {
        name += 7;
    }
    name = strcmp(name, "Enter") == 0 ? "Return" : name;
    /* On a keyboard of another alphabet, the key's place counts. Russian has its "." on "/". */
    name = key->keysym.scancode == SDL_SCANCODE_SLASH && strcmp(name, ".") == 0 ? "/" : name;
    if (!crm_app_key(app, name, down) && name[0] & 0x80) {
        crm_app_key(app, SDL_GetScancodeName(key->keysym.scancode), down);
    }
}

static void pass_button(crm_app *app, const SDL_ControllerButtonEvent *button) {
    static const char *const names[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = "Pad A",
        [SDL_CONTROLLER_BUTTON_B] = "Pad B",
        [SDL_CONTROLLER_BUTTON_X] = "Pad X",
        [SDL_CONTROLLER_BUTTON_Y] = "Pad Y",
        [SDL_CONTROLLER_BUTTON_BACK] = "Pad Back",
        [SDL_CONTROLLER_BUTTON_START] = "Pad Start",
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "Pad L",
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "Pad R",
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = "Pad Up",
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "Pad Down",
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "Pad Left",
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "Pad Right"};
    if (button->button < SDL_CONTROLLER_BUTTON_MAX && names[button->button]) {
        crm_app_key(app, names[button->button], button->state == SDL_PRESSED);
    }
}

static void pass_axis(crm_app *app, crm_devices *devices, const SDL_ControllerAxisEvent *motion) {
    static const char *const names[SDL_CONTROLLER_AXIS_MAX][3] = {
        [SDL_CONTROLLER_AXIS_LEFTX] = {"Pad Left", NULL, "Pad Right"},
        [SDL_CONTROLLER_AXIS_LEFTY] = {"Pad Up", NULL, "Pad Down"},
        [SDL_CONTROLLER_AXIS_TRIGGERLEFT] = {NULL, NULL, "Pad L"},
        [SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = {NULL, NULL, "Pad R"}};
    if (motion->axis >= SDL_CONTROLLER_AXIS_MAX) {
        return;
    }
    int was = devices->axes[motion->axis];
    int now =
        was * motion->value > LET_GO ? was : (motion->value > PUSHED) - (motion->value < -PUSHED);
    const char *const *ends = names[motion->axis] + 1;
    if (now != was && ends[was]) {
        crm_app_key(app, ends[was], false);
    }
    if (now != was && ends[now]) {
        crm_app_key(app, ends[now], true);
    }
    devices->axes[motion->axis] = now;
}

static void pass_finger(crm_app *app, const crm_devices *devices,
                        const SDL_TouchFingerEvent *touch) {
    int32_t finger = (int32_t)(touch->fingerId & INT32_MAX);
    double x = touch->x * devices->size.x, y = touch->y * devices->size.y;
    if (touch->type == SDL_FINGERUP) {
        crm_app_lift(app, finger);
    } else if (touch->type == SDL_FINGERMOTION) {
        crm_app_drag(app, finger, x, y);
    } else {
        /* A trackpad's fingers are not on the picture. */
        SDL_TouchDeviceType type = SDL_GetTouchDeviceType(touch->touchId);
        if (type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE &&
            type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE) {
            crm_app_touch(app, finger, x, y);
        }
    }
}

void crm_pass_event(crm_app *app, crm_devices *devices, const SDL_Event *event) {
    double density = devices->density;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        pass_key(app, &event->key);
        break;
    case SDL_MOUSEMOTION:
        crm_app_pointer(app, event->motion.x * density, event->motion.y * density);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        crm_app_pointer(app, event->button.x * density, event->button.y * density);
        crm_app_click(app, event->button.button != SDL_BUTTON_LEFT,
                      event->button.state == SDL_PRESSED);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        pass_finger(app, devices, &event->tfinger);
        break;
    case SDL_MOUSEWHEEL:
        crm_app_wheel(app, event->wheel.preciseY);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        pass_button(app, &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        pass_axis(app, devices, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        crm_app_blur(app);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            crm_app_blur(app);
        }
        break;
    default:
        break;
    }
}
