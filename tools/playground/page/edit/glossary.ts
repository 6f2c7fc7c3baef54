// The words of the three languages. Each line is an example that begins with its word, and then what that does.
import libraryWords from "page:properties";
import type { Language } from "../pattern";

export interface Entry {
    word: string;
    example: string;
    help: string;
}

export type Glossary = Map<string, Entry>;

/** A line may name several words, with bars between them. */
function glossary(lines: string): Glossary {
    const entries: Glossary = new Map();
    for (const line of lines.trim().split("\n")) {
        const [examples = "", help = ""] = line.trim().split(" :: ");
        for (const example of examples.split(" | ")) {
            const word = /[$\w]+/.exec(example)![0];
            entries.set(word.toLowerCase(), { word, example, help });
        }
    }
    return entries;
}

export const keywords = glossary(`
    pattern main { } :: What an emitter does. The playground plays main, or else the first with no arguments.
    shot seed { } :: The stages of a shot's life, to be fired by name.
    param petals = 12 from 3 to 48 :: A number that a game can set. It gets a slider here.
    value damage = 10 :: A number that each shot carries, and that the game reads from its strikes.
    function double(a) = a * 2 :: Names a formula.
    import "shots.salvo" :: Brings in the declarations of another file. Here that is one of your patterns, or of the gallery.
    start foe(1) attached :: Starts an emitter, which is unseen and harmless, with a pattern or a block.
    trace (s * 300, 20 * sin(s * 360)) as s :: Bends this shot's trail into a shape, as s goes from 0 to 1.
    let n = 1 :: Makes a name that lasts to the end of its block.
    fire seed at speed 3 :: Fires a shot along the frame. A block after it gives the shot's stages.
    wait 30 :: Waits that many ticks. There are also: wait until x > 100, and wait for an event.
    meanwhile { } :: Starts the block as a script of its own, and goes on.
    on hit { } :: From now on, runs the block at each such event. Put it before the stages that it should cover.
    for 300 { } :: Runs the block for that many ticks, and then ends it with all that it started.
    until edge { } :: Runs the block until the event or the condition, and then ends it with all that it started.
    if a { } | else { } :: Chooses. Any value but 0 is true.
    signal "name" within 50 :: Tells the game and the whole pattern, or only the bodies within that many pixels.
    vanish :: Ends this shot or emitter.
    detach :: An attached shot lets go, and flies on at its own speed.
    turned 30 { } :: Fires turned clockwise by that many degrees.
    facing 90 { } :: Fires in that direction: 0 is right and 90 is down.
    aimed { } :: Fires at the ship. It aims once, when the block is entered.
    toward (x, y) { } :: Fires at that point of the field.
    offset (40, 10) { } :: Fires from that far forward, and to the clockwise side.
    at (x, y) { } :: Fires from that point of the field. After fire, "at speed 3" sets the shot's speed.
    flipped { } :: Fires as a mirror image. The shots' own turns and curves are mirrored too.
    repeat 5 every 8 as i { } :: Runs the block that many times, one after another. With no count, it runs for ever.
    ring 12 { } :: Runs the block turned evenly round the circle, with the first straight ahead.
    fan 5 over 60 { } :: Runs the block turned evenly across that many degrees.
    line 5 over 100 { } :: Runs the block side by side across that many pixels.
    stack 5 over 2 { } :: Runs the block with from 0 up to that much added to the speed.
    polygon 40 radius 80 sides 5 { } :: Runs the block along that outline, with speeds that keep its shape.
    mirror { } :: Runs the block twice, the second time flipped.
    turn 30 :: Turns this body clockwise by that many degrees. It can take time, with over.
    aim :: Turns this body to face the ship. As a value, it is the ship's direction.
    move to (x, y) over 40 :: Moves this body to a point, or with "by", that far. With no over, it jumps.
    shift (forward, side) :: Moves this body along its heading, and to the clockwise side.
    harmful :: Puts the shot back on the layers that the game gave it.`);

export const joiners = glossary(`
    as i :: Names the pass of a repeat, which counts from 0, or the direction that an event gives.
    every 8 :: Waits that many ticks after each pass. Fractions are kept.
    while a :: Goes on repeating while this is true.
    over 40 :: The ticks that a change takes, or the width of a fan, a line or a stack.
    to 3 | by -1 :: Sets a property, or adds to it.
    ease in out | in | out :: Starts a change gently, ends it gently, or both.
    from 3 to 48 :: The range of a param's slider.
    step 2 :: The step of a param's slider. In a polygon, it skips corners and makes a star.
    sides 5 :: The number of sides of a polygon.
    with 3 :: The value of a signal, or the name for that in a handler.
    during 60 as t :: Works the change out afresh in each of that many ticks, which t counts.
    after 600 :: The event of that many ticks having passed.
    parent :: After target, the body that fired or started this one.
    within 50 :: Only bodies this near hear the signal.
    attached :: The shot is carried by what fired it, swings round with it, and vanishes with it.
    and | or | not :: Joins or reverses conditions. Both sides are always worked out.
    edge :: The event of the body's centre leaving the field.
    death :: The event of a shot expiring, being struck or vanishing, or of an emitter being stopped.
    hit | wall :: The event of striking a body, such as the ship, or a wall.
    near 80 :: The event of coming within that many pixels of the ship.
    leave | bounce :: What a shot does at the edges.`);

/** What the playground adds to the library's own help. */
const here: Record<string, string> = {
    look: " Here it is a colour: amber, rose, sky, violet, gold, red, mint or white.",
    seek: " Here the goal is the ship.",
    harmless: " It is drawn faint.",
};

export const properties: Glossary = new Map(
    libraryWords.map(({ word, example, help }) => [word, { word, example, help: help + (here[word] ?? "") }]),
);

export const propertyRules = new Map(libraryWords.map(({ word, ...rules }) => [word, rules]));

/** What people type when they know what they want, and not its word. The likeliest words are first. */
export const meanings = new Map(
    Object.entries({
        speed: "slow fast stop halt brake decelerate accelerate",
        keep: "slow brake friction damp",
        drag: "slow brake",
        pace: "slow stop freeze time",
        thrust: "accelerate faster slow",
        vanish: "stop end die kill destroy remove delete despawn",
        until: "stop break phase",
        for: "stop phase duration",
        wait: "pause sleep delay yield stop",
        repeat: "loop every while again",
        meanwhile: "parallel async task thread",
        fire: "shoot bullet spawn emit",
        start: "spawn enemy emitter",
        ring: "circle radial",
        fan: "spread arc cone",
        aimed: "player ship target",
        aim: "player ship",
        turned: "rotate angle spiral",
        turn: "rotate",
        curve: "rotate bend arc",
        seek: "home homing chase follow",
        look: "colour color sprite",
        tint: "colour color",
        opacity: "alpha fade transparent",
        radius: "size big small hitbox",
        scale: "size big small",
        beam: "laser",
        trail: "laser snake tail",
        trace: "laser",
        life: "lifetime expire duration",
        gravity: "fall",
        let: "variable local const",
        param: "slider setting",
        import: "include require",
        signal: "send message event",
        random: "dice",
        rank: "difficulty",
        by_rank: "difficulty",
    }),
);

export const values = glossary(`
    true | false | forever :: 1, 0, and the largest number.
    x | y :: Where this body is, in pixels from the middle of the field. y runs down.
    age :: The ticks since this body began. As an event, "age 60" comes when it is that old.
    rank :: The difficulty, from 0 to 1. It has a slider here.
    distance | target_x | target_y :: How far away the ship is, and where.
    left | right | top | bottom :: That side of the field.
    angle_to(x, y) | distance_to(x, y) :: The direction of a point from this body, and how far away it is.
    random(a, b) :: Any number from a up to b.
    chance(0.3) :: True that share of the time.
    by_rank(8, 12, 16) :: One of those, from the easiest rank to the hardest.
    rgb(255, 128, 0) :: A colour, for tint.
    parent_x | parent_y | parent_heading :: Where the body that fired or started this one is, or last was.
    velocity_x | velocity_y :: This shot's velocity, to the right and downward.
    expired | struck | vanished | stopped :: What "on death as why" may give.
    count(list) :: The length of a list.
    sin(degrees) | cos(degrees) :: From -1 to 1.
    angle(x, y) :: The direction of that vector, in degrees.
    sqrt(a) | abs(a) :: The square root, and the size without the sign.
    floor(a) | round(a) :: The whole number below, and the nearest.
    min(a, b) | max(a, b) :: The lesser, and the greater.
    clamp(a, low, high) :: a, held between low and high.
    mix(a, b, t) :: The share t of the way from a to b.
    wrap(degrees) :: Brings an angle within 180 either way. After edges, a shot comes back at the other side.
    ease_in(t) | ease_out(t) | ease_in_out(t) :: Takes a share from 0 to 1, and gives it with a gentle start or end.`);

export const fireWords = glossary(`
    "pattern": {"Ring": {"count": 12}} :: The shape of a volley: Single, Fan, Ring, Spiral, Crown, Sphere or Cone.
    "rate": {"charge": 1, "cost": 6} :: While ready it gains charge in each tick, and it pays cost for each attack.
    "burst": {"count": 3, "gap": 2, "cooldown": 10} :: Makes each attack several volleys.
    "windup": 10 :: The ticks from paying for an attack to its first volley.
    "speed": 768 :: In units a tick. A pixel is 256 units.
    "spread": 2500 :: The largest random turn of a shot, in thousandths of a degree.
    "muzzle": 3072 :: How far from the emitter a shot starts, in units.
    "stack": {"count": 2, "step": 48} :: Copies of each shot at other speeds.
    "swept": true :: A shot strikes what lies between the emitter and the muzzle.
    "magazine": 5 | "reload": 30 :: It fires this many volleys, and then rests this many ticks.`);

const weaponWords = glossary(`
    "fire": { } :: What the weapon fires, and when.
    "motion": { } :: How its shots move.
    "life": 240 :: The ticks that each shot lasts.
    "Single" :: One shot, at the ship.
    "Fan": {"count": 5, "arc": 40000} :: Shots spread evenly across an arc.
    "Ring": {"count": 24} :: Shots spread evenly round the circle.
    "Spiral": {"arms": 5, "step": 11000} :: A ring that turns by step after each volley.
    "Crown": {"count": 2, "tilt": 20000} :: Shots at an angle to the aim, on both sides.
    "Sphere": {"count": 24} :: In 3D, shots spread evenly over every direction. Here it is a ring.
    "Cone": {"count": 7, "tilt": 20000} :: In 3D, shots that fill a cone about the aim. Here it is a fan of twice the tilt.
    "count": 5 | "arms": 5 :: How many.
    "arc": 40000 | "tilt": 20000 :: An angle, in thousandths of a degree.
    "step": 48 :: A spiral's turn in thousandths of a degree, or the speed between the copies of a stack.
    "charge": 1 | "cost": 6 :: It attacks charge times in cost ticks, if no burst or wind-up holds it up.
    "gap": 2 | "cooldown": 10 :: The ticks between a burst's volleys, and the idle ticks after its last.
    "turn": 500 | "seek": 1500 :: A turn in each tick, or the most toward the ship, in thousandths of a degree.
    "thrust": 0.5 | "pull": 2 :: The units of speed that it gains in each tick, forward or toward the ship.
    "accel": [0, 8] | "drift": [9, 0] :: An acceleration, or a velocity on top of its own, in units.
    "min_speed": 0 | "max_speed": 1024 :: A limit on its speed, in units a tick.
    "edge": "Wrap" :: What it does at the bounds: Leave, Wrap or Bounce.
    "bounces": 2 :: How many times it bounces. The sides of the field become walls.`);

const sharedWithJson = ["keep", "drag", "delay", "restitution", "friction", "arrive", "lead"];

const bulletmlWords = glossary(`
    <bulletml> :: The whole file. Each action whose label begins with "top" is played.
    <action label="top"> :: A list of commands.
    <actionRef label="name"/> | <bulletRef label="name"/> | <fireRef label="name"/> :: Uses the one with that label.
    <fire> :: Fires a bullet, with a direction and a speed.
    <bullet> :: A bullet, with its own direction, speed and actions.
    <direction type="aim"> :: In degrees. The type is aim, absolute, relative or sequence.
    <speed> :: In pixels a tick. The type is absolute, relative or sequence.
    <repeat> | <times> :: Runs an action that many times.
    <wait> :: Waits that many ticks.
    <vanish/> :: Ends this bullet.
    <changeDirection> | <changeSpeed> :: Changes the direction or the speed, over a term.
    <accel> | <horizontal> | <vertical> :: Changes a velocity on top of the bullet's own, over a term.
    <term> :: The ticks that a change takes.
    <param> :: A value for a reference, which reads it as $1, $2 and so on.
    $rank :: The difficulty, from 0 to 1. It has a slider here.
    $rand :: Any number from 0 up to 1.`);

export const glossaries: Record<Language, Glossary> = {
    salvo: new Map([...keywords, ...joiners, ...properties, ...values]),
    json: new Map([
        ...fireWords,
        ...weaponWords,
        ...sharedWithJson.map((word): [string, Entry] => [word, { ...properties.get(word)!, example: `"${word}"` }]),
    ]),
    xml: bulletmlWords,
};
