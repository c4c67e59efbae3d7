/* A world's fixtures and bounds. */
#ifndef CRM_DRAW_FIXTURES_H
#define CRM_DRAW_FIXTURES_H

#include "draw/list.h"
#include <carom/fixtures.h>

/* Round all that the fixture covers where it is now; round all of its swing, for a flipper or
 * hinge; and round the way out of a portal. */
crm_box crm_fixture_box(const carom_fixture *fixture, const carom_fixture_state *state);
bool crm_fixture_read(carom_world *world, carom_id id, carom_fixture *fixture,
                      carom_fixture_state *state);

#endif
