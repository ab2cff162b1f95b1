# Tries SDS on MegaMek's newest release. This workflow has been linted but has never run.
name: Newest MegaMek

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "21"
      - run: python -m pip install .
      - name: Unpack the newest release
        id: unpack
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag=$(gh release list --repo MegaMek/megamek --exclude-drafts --limit 1 --json tagName --jq '.[0].tagName')
          echo "MegaMek $tag" >> "$GITHUB_STEP_SUMMARY"
          cd "$RUNNER_TEMP"
          gh release download "$tag" --repo MegaMek/megamek --pattern 'MegaMek-*.tar.gz' --output release.tar.gz
          mkdir megamek
          tar -xzf release.tar.gz -C megamek --strip-components 1
          echo "MEGAMEK_HOME=$RUNNER_TEMP/megamek" >> "$GITHUB_ENV"
          echo "SDS_CACHE_DIR=$RUNNER_TEMP/sds" >> "$GITHUB_ENV"
      - name: Play the self-test
        run: sds doctor --report "$RUNNER_TEMP/report.txt"
      - name: Look for drift in the corpus
        if: ${{ !cancelled() && steps.unpack.outcome == 'success' }}
        run: sds corpus check
      - name: Keep the report and the logs
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: |
            ${{ runner.temp }}/report.txt
            ${{ runner.temp }}/sds/logs
