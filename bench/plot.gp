# The cost of a shot against the number of shots. Expects `data`, bench_report's file, and `picture`, the SVG to write.
set terminal svg size 900,380 font "sans-serif,13" background "white" noenhanced
set output picture
set datafile separator tab
set datafile missing NaN

set logscale xy
set xrange [700:1400000]
set xtics ("1,000" 1e3, "10,000" 1e4, "100,000" 1e5, "1,000,000" 1e6) nomirror
set ytics nomirror
set xlabel "live shots"
set ylabel "nanoseconds a shot (lower is better)"
set border 3 linecolor "#666666"
set grid ytics linecolor "#dddddd" dashtype solid
set key below horizontal samplen 2
set bmargin 7.5

array contenders[5] = ["Box2D", "plain", "salvo scalar", "salvo sse2", "salvo avx2"]
array colours[5] = ["#b0803c", "#777777", "#8fb8de", "#3f88c5", "#d7263d"]
per_shot(work, contender) = strcol(1) eq work && strcol(2) eq contender ? column(4) / column(3) : NaN

set multiplot layout 1,2
set title "step, 2D"
plot for [i = 2:5] data using 3:(per_shot("step 2D", contenders[i])) title contenders[i] \
    with linespoints linewidth 2 pointtype 7 pointsize 0.5 linecolor rgb colours[i]
set title "step and collide, 2D, 400 targets"
plot for [i = 1:5] data using 3:(per_shot("collide 2D, 400 targets", contenders[i])) title contenders[i] \
    with linespoints linewidth 2 pointtype 7 pointsize 0.5 linecolor rgb colours[i]
unset multiplot
