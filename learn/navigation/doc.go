// Package navigation teaches robots to reach a goal in formation, from what they can sense.
//
// An [Env] is a batch of episodes for any learner: it takes an [Action] for each robot, and gives back what each
// observes and earns. A [Trainer] runs PPO on it, with one small network shared by all robots. The result is a
// [Policy], which drives any episode as a [robot.Controller]. [Shipped] returns one that is already trained.
//
// Nothing stands between the network and the wheels: no mask, no safety rule and no script.
//
// Lengths here are in robot radii, so nothing depends on a map's scale. A bearing is a unit vector in the robot's
// own frame: how far ahead, and how far aside, toward a growing heading.
package navigation
