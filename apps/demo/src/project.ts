/** A tiny site whose build fails on a typing mistake in its config. It needs only `sh`. */
export const PROJECT = {
  "build.sh": `. ./site.conf
{
  echo "Building $title"
  if [ ! -d "$pages_dir" ]; then
    echo "site.conf:2: pages_dir is '$pages_dir', but there is no such folder"
    false
  else
    mkdir -p "$output_dir" && cat "$pages_dir"/*.html >"$output_dir/index.html"
  fi
} >build.log || { echo "Build failed: see build.log" >&2; exit 1; }
echo "Built $output_dir/index.html"
`,
  "site.conf": `title="Field notes"
pages_dir=pagse
output_dir=public
`,
  "pages/01-welcome.html": "<h1>Field notes</h1>\n",
  "pages/02-herons.html": "<p>Two herons by the weir.</p>\n",
};
