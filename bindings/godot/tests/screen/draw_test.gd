@tool
extends "../suite.gd"
# Reads pixels back from the screen. The pictures are left in the project's folder.

const SKY := Color("22c8ff")
const BACKGROUND := Color(0.05, 0.05, 0.11)

var _screen: Image


func test_a_default_look_has_its_colour_and_its_size() -> void:
	add_emitter("look \"sky\", radius 20, fire at speed 0")
	add_emitter("look \"teal\", radius 10, turned 90 { fire at speed 1 { length 80 } }", Vector2(300, 100))
	ticks(1)
	await _capture("balls")
	_shows(Vector2i(116, 100), SKY)
	_shows(Vector2i(100, 135), BACKGROUND)
	_shows(Vector2i(300, 145), Color.TEAL)
	_shows(Vector2i(320, 100), BACKGROUND)


func test_a_texture_turns_and_follows_its_look() -> void:
	var sheet := Image.create_empty(80, 10, false, Image.FORMAT_RGBA8)
	sheet.fill(Color.BLUE)
	sheet.fill_rect(Rect2i(40, 0, 20, 10), Color.RED)
	sheet.fill_rect(Rect2i(60, 0, 20, 10), Color.YELLOW)
	var sprite := AtlasTexture.new()
	sprite.atlas = ImageTexture.create_from_image(sheet)
	sprite.region = Rect2(40, 0, 40, 10)
	var look := SalvoLook.new()
	look.texture = sprite
	add_emitter("look \"arrow\", turned 90 { fire at speed 1 }")
	ticks(1)
	await _capture("no_texture")
	world.looks["Arrow"] = look
	await _capture("texture")
	_shows(Vector2i(100, 90), Color.RED)
	_shows(Vector2i(100, 112), Color.YELLOW)
	_shows(Vector2i(112, 100), BACKGROUND)
	look.turns = false
	look.scale = 2
	look.color = Color.GREEN
	await _capture("tinted")
	_shows(Vector2i(135, 100), Color.GREEN)
	take_bullets()
	await _capture("none")
	_shows(Vector2i(135, 100), BACKGROUND)


func test_beams_stop_at_walls_and_trails_follow() -> void:
	add_walls([Vector2i(15, 4), Vector2i(15, 5)])
	add_emitter("look \"sky\", radius 10, fire { speed 0, beam 380, stops_at_walls }")
	add_emitter("look \"sky\", radius 10, fire at speed 10 { trail 10 }", Vector2(100, 300))
	ticks(20)
	await _capture("lasers")
	_shows(Vector2i(250, 107), SKY)
	_shows(Vector2i(250, 92), SKY)
	_shows(Vector2i(330, 100), BACKGROUND)
	_shows(Vector2i(70, 100), BACKGROUND)
	_shows(Vector2i(225, 307), SKY)
	_shows(Vector2i(190, 300), BACKGROUND)
	_shows(Vector2i(202, 300), SKY)
	_shows(Vector2i(197, 313), BACKGROUND)


func test_the_buffers_grow_and_shrink() -> void:
	add_emitter("look \"sky\", radius 20, ring 3000 { fire at speed 100 { life 1 } }\nwait 2, fire at speed 0")
	ticks(1)
	await _capture("ring")
	check(_screen.get_pixel(200, 100).b > 0.9 and _screen.get_pixel(100, 200).b > 0.9)
	ticks(3)
	await _capture("one")
	_shows(Vector2i(200, 100), BACKGROUND)
	_shows(Vector2i(116, 100), SKY)


func test_bullets_are_drawn_between_ticks() -> void:
	Engine.physics_ticks_per_second = 15
	world.manual = false
	add_emitter("fire at speed 8")
	await frames(9)
	var steps := await _steps_drawn()
	check(steps.all(func(step: float) -> bool: return absf(step - 2) < 0.1), str(steps))
	world.interpolate = false
	steps = await _steps_drawn()
	equal([steps.min(), steps.max()], [0.0, 8.0])
	Engine.physics_ticks_per_second = 60


func test_frames_follow_each_bullet_s_age() -> void:
	var look := SalvoLook.new()
	look.frames = SpriteFrames.new()
	look.frames.set_animation_speed(&"default", 6)
	for color: Color in [Color.RED, Color.GREEN]:
		look.frames.add_frame(&"default", _square(color))
	world.looks[""] = look
	add_emitter("repeat 2 every 10 { fire at speed 5 }")
	ticks(15)
	await _capture("frames")
	_shows(Vector2i(175, 100), Color.GREEN)
	_shows(Vector2i(125, 100), Color.RED)


func test_styles_and_a_fade_reach_the_screen_and_a_shader() -> void:
	var look := SalvoLook.new()
	look.texture = _square(Color.WHITE)
	look.fade_in = 4
	world.looks[""] = look
	add_emitter("fire at speed 0 { tint rgb(255, 0, 0), opacity 0.5, scale 4, spin 22.5 }")
	ticks(2)
	await _capture("styles")
	_shows(Vector2i(150, 100), BACKGROUND.lerp(Color.RED, 0.25))
	_shows(Vector2i(135, 135), BACKGROUND)
	var shaded := ShaderMaterial.new()
	shaded.shader = Shader.new()
	shaded.shader.code = "shader_type canvas_item; void vertex() { COLOR = vec4(INSTANCE_CUSTOM.xzw / 4.0, 1.0); }"
	look.material = shaded
	await _capture("shader")
	_shows(Vector2i(100, 100), Color(0.5, 1, PI / 16))


func test_with_y_sort_bullets_are_on_top_or_among_the_sprites() -> void:
	world.y_sort_enabled = true
	var post := Sprite2D.new()
	post.texture = _square(Color.RED)
	post.scale = Vector2(5, 5)
	post.position = Vector2(100, 100)
	world.add_child(post)
	world.looks[""] = SalvoLook.new()
	world.looks[""].texture = _square(Color.GREEN)
	world.fire_many(SalvoBullet.new(), [Vector2(100, 70), Vector2(100, 130)], [Vector2.ZERO, Vector2.ZERO])
	await _capture("on_top")
	_shows(Vector2i(100, 70), Color.GREEN)
	world.y_sort_step = 8
	await _capture("sorted")
	_shows(Vector2i(100, 70), Color.RED)
	_shows(Vector2i(100, 130), Color.GREEN)


func test_a_scene_follows_its_bullet_at_the_fraction_that_is_set() -> void:
	var sprite := Sprite2D.new()
	sprite.texture = _square(Color.GREEN)
	world.looks[""] = SalvoLook.new()
	world.looks[""].scene = PackedScene.new()
	world.looks[""].scene.pack(sprite)
	sprite.free()
	var id := world.fire(SalvoBullet.new(), Vector2(100, 100), Vector2(100, 0))
	await frames(2)
	ticks(1)
	world.draw_fraction = 0.5
	await _capture("scene")
	_shows(Vector2i(150, 100), Color.GREEN)
	equal(world._canvas.painter.scenes.get_child(0).get_meta(&"bullet"), id)
	world.remove_bullet(id)
	await frames(3)
	equal(world._canvas.painter.scenes.get_child_count(), 0)


func test_the_demo() -> void:
	var scene: PackedScene = load("res://main.tscn")
	var demo := scene.instantiate()
	var window := SubViewport.new()
	window.size = Vector2i(960, 540)
	window.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	window.add_child(demo)
	add_child(window)
	var played: SalvoWorld = demo.get_node("World")
	RenderingServer.render_loop_enabled = false
	for action: String in ["fire", "right"]:
		Input.action_press(action)
	await frames(100)
	Input.action_release("right")
	await frames(95)
	RenderingServer.render_loop_enabled = true
	for action: String in ["grenade", "sword"]:
		Input.action_press(action)
		await frames(7)
		Input.action_release(action)
	Input.action_release("fire")
	await RenderingServer.frame_post_draw
	window.get_texture().get_image().save_png("res://demo.png")
	var drawn := 0
	for batch: MultiMeshInstance2D in played._canvas.painter.sprites.get_children():
		drawn += batch.multimesh.visible_instance_count if batch.visible else 0
	check(drawn > 100)
	equal(drawn, played.get_bullet_count())


func _square(color: Color) -> Texture2D:
	var image := Image.create_empty(20, 20, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


func _capture(title: String) -> void:
	await frames(1)
	await RenderingServer.frame_post_draw
	_screen = get_viewport().get_texture().get_image()
	_screen.save_png("res://%s.png" % title)


func _shows(pixel: Vector2i, wanted: Color) -> void:
	var off := _screen.get_pixelv(pixel) - wanted
	check(Vector3(off.r, off.g, off.b).length() < 0.1, "%s is %s" % [pixel, _screen.get_pixelv(pixel)])


# How far the only bullet is moved in each of some frames.
func _steps_drawn() -> Array[float]:
	var steps: Array[float]
	var last := 0.0
	for frame in 9:
		await RenderingServer.frame_post_draw
		var batch: MultiMeshInstance2D = world._canvas.painter.sprites.get_child(0)
		var x := batch.multimesh.get_instance_transform_2d(0).origin.x
		if frame > 0:
			steps.append(x - last)
		last = x
	return steps
