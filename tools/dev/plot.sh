# plot                      draw docs/images/performance.svg from the last ./dev bench
data=build/bench/results/medians.tsv
{ grep -qs '^step 2D' "$data" && grep -q '^collide 2D, 400' "$data"; } || fail "run ./dev bench first, with no filter"
need gnuplot:gnuplot-nox
gnuplot -e "data = '$data'; picture = 'docs/images/performance.svg'" bench/plot.gp
