crate::sound::sounds! {
    JUMP Triangle 0.14 [(48, 64, 120)];
    LAND Triangle 0.18 [(44, 32, 60)];
    THUD Triangle 0.45 [(46, 26, 190)];
    SWISH Noise 0.06 [(100, 122, 80)];
    WIND_UP Saw 0.06 [(45, 60, 170)];
    SMACK Noise 0.26 [(108, 70, 90)];
    CRUNCH Noise 0.32 [(104, 76, 50), (84, 48, 190)];
    BLOCK Square 0.08 [(84, 79, 25), (60, 55, 50)];
    KINDLE Triangle 0.16 [(52, 84, 320)];
    FIRE Noise 0.16 [(112, 78, 340)];
    FIZZLE Saw 0.08 [(62, 40, 160)];
    FANFARE Square 0.1 [(72, 72, 110), (72, 72, 70), (72, 72, 70), (77, 77, 200), (81, 81, 110), (84, 84, 460)];
    BELL Triangle 0.3 [(93, 93, 170), (93, 93, 170), (93, 93, 650)];
}
