/* Each body's next event, and the queue of them all. */
#ifndef CRM_CONTINUOUS_FORECAST_H
#define CRM_CONTINUOUS_FORECAST_H

#include "step/continuous/group.h"

/* Finds the body's next event anew. */
void crm_forecast(crm_group *group, uint32_t body);
/* The same, for a body whose path has just changed. */
void crm_forecast_changed(crm_group *group, uint32_t body);
/* Takes the earliest event up to the time that still stands; false if there is none. */
bool crm_forecast_next(crm_group *group, double until, crm_due *due);

/* Whether a contact is closing too fast for the solver, and must take impacts again. */
bool crm_contact_is_overrun(const crm_group *group, const crm_link *link, double approach);
/* The body as a circle of the store, at the present time. */
crm_circle crm_body_circle(const crm_group *group, uint32_t body);
/* Whether two linked bodies that touch would merge. */
bool crm_link_would_merge(const crm_group *group, const crm_link *link);

#endif
