# A crossing at dawn
MMSVersion: 2
name: The ford
description: >
  Two patrols meet, and neither expected it.
factions:
  - name: Rémy's_Guards
    team: 1
    units:
      - fullname: Hunchback HBK-4G
        crew:
          name: Åsa Lind
          gunnery: 2
          piloting: 3
        remaining:
          armor:
            CT: 4
#     - fullname: Atlas AS7-D
  - name: Militia
    team: 1
    units:
      - fullname: Vedette Medium Tank
        at: [2, 2]
        crew: {name: Okafor, skill: 5/6}
  - name: Raiders
    units:
      - fullname: Jenner JR7-D
        crew:
          name: Ito
          piloting: 4
          gunnery: 3
