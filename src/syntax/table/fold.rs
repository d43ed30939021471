//! What only a fold puzzle takes.

use super::{Form, Table};
use crate::syntax::kind::Kind::Fold;
use crate::syntax::row::{Gives, Row, forms, query, setting};

forms! {
    in Table::Fold;

    IntoCube = setting("into cube", &[Fold]).named("into")
        .stored("into.cube")
        .examples(&["into cube"])
        .everyday("die, dice, target, make, solid, shape")
        .means(&["Folds into the cube with the net's area. This is the default."]),
    IntoBox = setting("into box SIZE", &[Fold]).named("into")
        .stored("into.box")
        .examples(&["into box 1 x 2 x 3"])
        .everyday("cuboid, prism, rectangular, brick, target, make, solid, size, cube side, cube size")
        .offered(&["It is to make a box of SIZE"])
        .means(&["Folds into a box such as `1 x 2 x 3`. With several `into` statements, the net must fold into every one."]),
    IntoAnyBox = setting("into any box", &[Fold]).named("into")
        .stored("into.any_box")
        .examples(&["into any box"])
        .everyday("which box, what box, which cuboid, any cuboid, all boxes, which solid, find box, find box size, find box dimensions, find dimensions, whether box, whether cuboid")
        .offered(&["Any box will do"])
        .means(&["Tries each box with the net's area, and names all that work."]),
    IntoSolid = setting("into solid SHAPE", &[Fold]).named("into")
        .stored("into.solid")
        .examples(&["into solid { XX / X. }"])
        .everyday("polycube, tricube")
        .means(&["Folds onto the surface of a polycube."]),
    IntoOpenCube = setting("into open cube", &[Fold]).named("into")
        .stored("into.open_cube")
        .examples(&["into open cube"])
        .everyday("lid, lidless, topless, no lid, without lid, no top, without top, open top, five faces, open box, box no lid")
        .offered(&["It is to make a cube without a lid"])
        .means(&["Folds into a cube without its lid."]),
    IntoOpenBox = setting("into open box SIZE", &[Fold]).named("into")
        .stored("into.open_box")
        .everyday("lid, lidless, topless, tray, no lid, without lid, no top, without top, open top")
        .offered(&["It is to make a box of SIZE without a lid"])
        .means(&["Folds into a box without its lid, which is the side that faces up."]),
    KeepFaces = setting("keep faces", &[Fold]).once()
        .stored("keep_faces")
        .examples(&["keep faces"])
        .everyday("whole faces, schoolbook, intact")
        .offered(&["No cut runs through a side"])
        .means(&["No cut runs through a flat side of the solid, as in a schoolbook's nets."]),
    AllowCuts = setting("allow cuts", &[Fold]).once()
        .stored("allow_cuts")
        .examples(&["allow cuts"])
        .everyday("slit, scissors, cutting")
        .offered(&["Neighbouring squares may be cut apart"])
        .means(&["Neighbouring squares may be cut apart, as long as the net stays in one piece."]),

    FindOpposite = query("find opposite of LABEL", &[Fold], Gives::LabelOrNone)
        .stored("find_opposite")
        .examples(&["find opposite of 1"])
        .everyday("across, facing, other side, opposite face, top bottom, top if bottom, number opposite")
        .offered(&["Which face is opposite LABEL once it is folded?"])
        .means(&["The label straight across the box from the square with this one."]),
    FindView = query("find view SIDE LABEL, ...", &[Fold], Gives::SomeOrNone)
        .stored("find_view")
        .examples(&["find view top 1, front 2"])
        .everyday("see, visible, look, which cube, picture, corner, orientation, matches, shows, top, front, right, bottom, back, left")
        .means(&["Gives `some` if the cube can be turned to show these labels on these sides, or `none`."]),
    FindNet = query("find net", &[Fold], Gives::SomeOrNone).listed_before(Form::CountNets)
        .stored("find_net")
        .examples(&["find net"])
        .everyday("unfold, unfolding, generate net, make net, common net, flatten, draw net")
        .offered(&["What is one net of this solid?"])
        .means(&["Gives `some` with one net that folds into every solid, or `none`. It takes no grid."]),
    CountNets = query("count nets", &[Fold], Gives::NumberOrNone)
        .stored("count_nets")
        .examples(&["count nets"])
        .everyday("unfoldings, count distinct, hexominoes fold, different nets")
        .offered(&["How many nets does this solid have?"])
        .means(&["The number of polyominoes that fold into every solid, up to rotation and reflection."]),
    ListViews = query("list views", &[Fold], Gives::List)
        .stored("list_views")
        .everyday("which cube, orientations, visible, list corners, faces meet corner")
        .offered(&["Which three faces can be seen together?"])
        .means(&["Prints each triple of labels that the cube can show on its top, front and right."]),
    ListFirstViews = query("list views N", &[Fold], Gives::List)
        .stored("list_views")
        .everyday("orientations")
        .means(&["Prints the first N triples of labels that the cube can show on its top, front and right."]),
    ListNets = query("list nets", &[Fold], Gives::List)
        .stored("list_nets")
        .examples(&["list nets"])
        .everyday("unfoldings, generate nets, draw nets, all nets, show nets, print nets, find all nets")
        .means(&["Prints each polyomino that folds into every solid."]),
    ListFirstNets = query("list nets N", &[Fold], Gives::List)
        .stored("list_nets")
        .everyday("unfoldings, generate nets, draw nets")
        .offered(&["What do N of this solid's nets look like?"])
        .means(&["Prints the first N polyominoes that fold into every solid."]),
}
