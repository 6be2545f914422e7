"""The code that runs inside the sandbox, beside the student's. The host never imports it."""
