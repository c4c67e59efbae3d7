/* The commands. Each takes its own name as argv[0] and returns an exit status. */
#ifndef CRM_CLI_COMMANDS_H
#define CRM_CLI_COMMANDS_H

int crm_command_run(int argc, char **argv);
int crm_command_pairs(int argc, char **argv);
int crm_command_predict(int argc, char **argv);
int crm_command_play(int argc, char **argv);
int crm_command_shape(int argc, char **argv);
int crm_command_sweep(int argc, char **argv);
int crm_command_import(int argc, char **argv);
int crm_command_scenes(int argc, char **argv);

#endif
