"""What `negolab serve` runs: a supervisor over the web server and the job worker."""
