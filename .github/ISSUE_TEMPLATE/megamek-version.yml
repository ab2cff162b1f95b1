name: SDS does not work with my MegaMek
description: SDS refuses to play, has lost a feature, or stalls on your version of MegaMek.
body:
  - type: markdown
    attributes:
      value: |
        Please run this first. It takes a minute or two, and writes the report even if a check fails.

        ```sh
        sds doctor --report sds-report.txt
        ```

        The report is plain text that you can read. Your folders, your name and any password are left out.
  - type: textarea
    id: report
    attributes:
      label: The report
      description: Drag sds-report.txt into this box.
    validations:
      required: true
  - type: textarea
    id: what-happened
    attributes:
      label: What happened
      description: What did you do, and what did you see? For a game that stalled, give the round and the phase.
    validations:
      required: true
