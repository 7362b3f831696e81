"""Everything on the field, from the ground up."""

import math

from PIL import Image

from bot.render.art import effects, sprites
from bot.render.art.figures import DRAWINGS as CREATURES
from bot.render.board import drift, overlay
from bot.render.board.areas import draw_area
from bot.render.board.arena import arena
from bot.render.board.camera import Camera, bounds
from bot.render.board.fans import draw_fans
from bot.render.board.ground import ground
from bot.render.board.placer import Placer
from bot.render.board.routes import draw_end, draw_routes
from bot.render.board.tag_order import place_tags
from bot.render.canvas.collage import Collage, Ground
from bot.render.canvas.pen import Canvas, stamp
from rules.core.board.scene import Piece, Prop, Scene

_BATTERED = 4
"""Stands in for the hits of a vehicle that has no limit."""


def bare_ground(scene: Scene, camera: Camera, seats: int) -> Ground:
    if scene.circuit or scene.road:
        return arena(bounds(scene.boards), scene.circuit, camera, seats)
    return ground(scene.boards, camera, seats).crop


def draw_field(scene: Scene, camera: Camera, seats: int) -> Image.Image:
    """Indexed for that many seats."""
    key = (scene.boards, scene.circuit, scene.road, camera, seats)
    return arrange(scene, camera).onto(bare_ground(scene, camera, seats), key, seats)


def arrange(scene: Scene, camera: Camera) -> Collage:
    """All that lies on the ground."""
    canvas, scale, placer = Collage((camera.width, camera.height)), camera.scale, Placer(camera)
    live = [piece for piece in scene.pieces if not piece.wrecked]
    wrecks = [piece for piece in scene.pieces if piece.wrecked]

    def chalk(*looks: str) -> None:
        for look in looks:
            for trace in scene.overlay.traces:
                if trace.look == look:
                    overlay.draw_trace(canvas, trace, camera)
            for mark in scene.overlay.marks:
                if mark.look == look == "ghost" and mark.label:
                    draw_end(canvas, mark, camera)
                elif mark.look == look:
                    overlay.draw_mark(canvas, mark, camera)

    for area in sorted(scene.overlay.areas, key=lambda area: area.look == "bay"):
        draw_area(canvas, area, camera, shaded=bool(scene.overlay.fans))
    if scene.overlay.fans:
        draw_fans(canvas, scene.overlay.fans, scene.boards, camera)
    if scene.overlay.grid:
        overlay.draw_grid(canvas, scene.boards, camera)
    chalk("course", "step")
    things: list[Prop | Piece] = [*scene.props, *scene.pieces]
    for thing in things:
        drift.draw_drift(canvas, thing, camera)
    for piece in wrecks:
        stamp(canvas, effects.scorch(round(sprites.size(piece, scale)[0] * 0.7)), camera.spot(piece.at))
    for piece in wrecks:
        stamp(canvas, sprites.vehicle(piece, scale), camera.spot(piece.at))
        stamp(canvas, effects.smoke(round(sprites.size(piece, scale)[1] * 0.7)), camera.spot(piece.at))
    chalk("tracks")
    for prop in scene.props:
        stamp(canvas, sprites.prop(prop, scale), camera.spot(prop.at))
    chalk("objective")
    warnings = [mark for mark in scene.overlay.marks if mark.look == "warning"]
    for mark in warnings:
        stamp(canvas, drift.alarm(max(30, round(mark.length * scale / 2))), camera.spot(mark.at))
    for piece in live:
        if piece.active:
            halo = overlay.halo(round(piece.at[2] / 3) * 3 % 180, *sprites.size(piece, scale))
            stamp(canvas, halo, camera.spot(piece.at))
    chalk("shot", "ghost")
    draw_routes(canvas, scene.overlay.traces, camera)
    for piece in sorted(live, key=lambda piece: (piece.airborne, bool(piece.label), not piece.models)):
        stamp(canvas, sprites.vehicle(piece, scale), camera.spot(piece.at))
    for piece in live:
        _harm(canvas, piece, camera)
    chalk("sights", "crash")
    if scene.overlay.grid:
        overlay.number_grid(canvas, scene.boards, placer)
    place_tags(scene, placer)
    placer.draw(canvas)
    return canvas


def _harm(canvas: Canvas, piece: Piece, camera: Camera) -> None:
    """Smoke from a vehicle that is half gone, and flames from one that burns."""
    (x, y), turn = camera.spot(piece.at), math.radians(piece.at[2])
    length, width = sprites.size(piece, camera.scale)
    inch = length / piece.length
    machine = not piece.models and piece.sprite not in CREATURES
    spots = [
        (x + along * length * math.cos(turn), y - along * length * math.sin(turn))
        for along in (-0.3, 0.22, -0.05)
    ]
    if piece.fires or (machine and 2 * piece.damage >= (piece.hits or _BATTERED)):
        stamp(canvas, effects.smoke(4 * round(min(inch, 32) / 4 + width / 16)), spots[0])
    for spot in spots[: piece.fires]:
        stamp(canvas, effects.fire(round(min(inch, 32) * 0.8 + width / 5)), spot)
