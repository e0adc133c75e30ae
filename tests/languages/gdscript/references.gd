@tool
class_name Crab
extends Node2D

## Sent when it pinches.
signal pinched(force)

enum Side { LEFT, RIGHT = 2 }
const LEGS = 8

@export
var speed := 40.0
@onready var shell: Shell = preload("res://shell.gd").new()
var health: int = 3:
	set(value):
		health = value

class Claw extends Part:
	var open = false

	func snap() -> void:
		open = false

func _init():
	pass

static func make(size: int) -> Crab:
	var crab = Crab.new()
	crab.grow(size)
	return finish(crab)
