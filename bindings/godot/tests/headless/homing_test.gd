@tool
extends "../suite.gd"


func test_with_no_hitbox_bullets_fly_straight_until_one_comes() -> void:
	for rule: String in ["seek 8", "seek 8, reach 9999", "pull 0.5, max_speed 3", "seek 1, arrive"]:
		var emitter := add_emitter("fire at speed 3 { %s }" % rule)
		ticks(20)
		near(take_bullets()[0], Vector2(160, 100))
		emitter.play()
		ticks(20)
		var hitbox := add_hitbox(Vector2(200, 300), 20)
		var hits := record(hitbox.hit)
		ticks(120)
		equal(hits.size(), 1)
		hitbox.free()


func test_of_two_emitters_of_a_file_only_the_one_with_a_goal_homes() -> void:
	add_emitter("fire at speed 3 { seek 8 }").layers = 2
	add_emitter("fire at speed 3 { seek 8 }")
	var hits := record(add_hitbox(Vector2(100, 200), 10).hit)
	ticks(60)
	equal([hits.size(), take_bullets()], [1, PackedVector2Array([Vector2(280, 100)])])


func test_reach_finds_the_body_nearest_the_bullet() -> void:
	add_emitter("fire at speed 3 { seek 8, reach 150 }", Vector2(240, 500)).facing = -90
	var wanted := add_hitbox(Vector2(280, 200), 10)
	add_hitbox(Vector2(440, 630))
	add_hitbox(Vector2(200, 400)).layers = 2
	add_hitbox(Vector2(200, 350)).role = SalvoHitbox.Role.SENSOR
	var hits := record(wanted.hit)
	ticks(120)
	equal(hits.size(), 1)


func test_with_a_target_reach_finds_only_that() -> void:
	var wanted := add_hitbox(Vector2(300, 150), 10)
	add_emitter("fire at speed 3 { seek 8, reach 150 }").target = wanted
	add_hitbox(Vector2(130, 60))
	var hits := record(wanted.hit)
	ticks(90)
	equal(hits.size(), 1)
