/* SDL's keys, mouse, fingers and pads, passed on to the app. */
#ifndef CRM_CLI_PLAY_SDL_EVENTS_H
#define CRM_CLI_PLAY_SDL_EVENTS_H

#include "games/app.h"

#include <SDL.h>

typedef struct crm_devices {
    double density;                    /* pixels to one of the window's own units */
    carom_vec size;                    /* of the window, in pixels */
    int axes[SDL_CONTROLLER_AXIS_MAX]; /* -1, 0 or 1 */
} crm_devices;

void crm_pass_event(crm_app *app, crm_devices *devices, const SDL_Event *event);

#endif
