/** Stands for the environment of a job that may deploy, where GitLab does not tell to which. */
export const ANY_ENVIRONMENT = '*';
