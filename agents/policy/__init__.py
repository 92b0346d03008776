"""What a team is: its sheet as data, and the playbook that compiled code reads."""
