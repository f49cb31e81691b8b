crate::sound::sounds! {
    JUMP Square 0.06 [(60, 76, 130)];
    LAND Triangle 0.16 [(48, 34, 55)];
    SPRING Triangle 0.3 [(48, 60, 50), (55, 86, 260)];
    STOMP Square 0.12 [(58, 40, 50), (70, 82, 90)];
    /// A row of coins climbs a chord.
    LOW_COIN Triangle 0.2 [(81, 81, 35), (86, 86, 130)];
    MIDDLE_COIN Triangle 0.2 [(85, 85, 35), (90, 90, 130)];
    HIGH_COIN Triangle 0.2 [(88, 88, 35), (93, 93, 130)];
    PENNANT Triangle 0.2 [(74, 74, 70), (81, 81, 170)];
    SPLASH Noise 0.2 [(84, 110, 60), (116, 80, 320)];
    YELP Saw 0.13 [(80, 88, 50), (84, 55, 220)];
    FLAG Square 0.09 [(74, 74, 80), (78, 78, 80), (81, 81, 80), (83, 83, 130), (81, 81, 70), (86, 86, 380)];
    GUST Noise 0.07 [(70, 104, 260)];
    CRACK Noise 0.09 [(96, 72, 60)];
    RUMBLE Noise 0.13 [(52, 44, 300)];
    THUD Triangle 0.35 [(46, 28, 200)];
    ROAR Saw 0.1 [(44, 56, 110), (56, 38, 260)];
    NOTE Triangle 0.24 [(79, 79, 70), (83, 83, 70), (86, 86, 70), (91, 91, 90), (95, 95, 300)];
    VICTORY Square 0.09 [(62, 62, 70), (69, 69, 70), (74, 74, 70), (81, 81, 260)];
    GAME_OVER Triangle 0.3 [(69, 69, 150), (65, 65, 150), (62, 56, 450)];
}
