# screenshot                draw docs/images/shmup.png, by playing the shmup on a virtual display
build_shmup
need xvfb-run:xvfb xauth:xauth /usr/share/drirc.d:libgl1-mesa-dri 'magick|convert:imagemagick'
SDL_VIDEODRIVER=x11 xvfb-run --auto-servernum build/salvo-shmup --autopilot --ticks 350 \
    --record build/shmup.replay --screenshot build/shmup.bmp
"$(command -v magick || echo convert)" build/shmup.bmp +dither -colors 255 -strip PNG8:docs/images/shmup.png
