"""The site that the apps stand on: settings, projects, jobs and the command line."""
