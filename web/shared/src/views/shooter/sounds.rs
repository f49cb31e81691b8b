crate::sound::sounds! {
    /// These two never stop, so they are faint.
    FIRE Triangle 0.025 [(88, 74, 45)];
    STRIKE Noise 0.03 [(112, 100, 25)];
    /// They climb with the chain.
    LOW_POP Square 0.06 [(64, 45, 90)];
    MIDDLE_POP Square 0.06 [(69, 50, 90)];
    HIGH_POP Square 0.06 [(76, 57, 90)];
    BOOM Noise 0.2 [(96, 58, 320)];
    GREAT_BOOM Noise 0.26 [(98, 70, 160), (94, 64, 160), (90, 44, 700)];
    VOLLEY Triangle 0.11 [(55, 43, 110)];
    DIVE Saw 0.04 [(62, 50, 300)];
    WARNING Triangle 0.1 [(69, 69, 70), (69, 69, 110)];
    SIREN Saw 0.09 [(52, 59, 260), (52, 59, 260), (52, 64, 380)];
    HURT Saw 0.13 [(72, 79, 60), (76, 52, 240)];
    SCREECH Saw 0.09 [(84, 98, 90), (99, 80, 380)];
    READY Triangle 0.14 [(76, 76, 60), (83, 83, 140)];
    FIREFLY Triangle 0.09 [(93, 96, 70)];
    GIFT Triangle 0.22 [(72, 72, 55), (76, 76, 55), (79, 79, 55), (84, 84, 190)];
    CLEARED Square 0.09 [(69, 69, 90), (76, 76, 90), (73, 73, 90), (81, 81, 160), (80, 80, 70), (81, 81, 360)];
    FALL Triangle 0.3 [(76, 72, 160), (72, 40, 620)];
}
