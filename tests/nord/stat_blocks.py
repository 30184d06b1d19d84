"""Stat blocks of our own, written as books and web pages write theirs."""

BRUTE = """FEN BRUTE    CR 4
XP 1,200
CE Large monstrous humanoid
Init –1; Senses darkvision 60 ft.;
Perception +8
DEFENSE
AC 16, touch 8, ﬂat-footed 16 (–1 Dex, +8 natural,
–1 size)
hp 42 (5d10+15)
Fort +4, Ref +3, Will +4; +2 vs. disease
DR 5/cold iron; Resist ﬁre 10
OFFENSE
Speed 30 ft., swim 20 ft.
Melee maul +9 (2d6+7/×3) or 2 claws +9 (1d6+5), bite +9
(1d8+5 plus grab)
Ranged rock +3 (1d8+5)
Space 10 ft.; Reach 10 ft.
STATISTICS
Str 20, Dex 9, Con 16, Int 5, Wis 10, Cha 6
Base Atk +5; CMB +11 (+15 grapple); CMD 20
Feats Cleave, Endurance, Power Attack
Skills Perception +8, Swim +13
"""

BRUTE_IN_SPANISH = """Fen Brute VD 4
1.200 PX
Humanoide monstruoso Grande CM
Iniciativa: –1; Sentidos visión en la oscuridad 18 m; Percepción +8
Defensa
CA 16, toque 8, desprevenida 16 (–1 Des, +8 natural, –1 tamaño)
PG 42 (5d10+15)
Fortaleza +4, Reflejos +3, Voluntad +4
RD 5/hierro frío; Resistencia al fuego 10
Ataque
Velocidad 9 m
Cuerpo a cuerpo mazo +9 (2d6+7/×3) o 2 garras +9 (1d6+5) y mordisco +9 (1d8+5 más agarrón)
A distancia roca +3 (1d8+5)
Espacio 3 m; Alcance 3 m
Estadísticas
Fue 20, Des 9, Con 16, Int 5, Sab 10, Car 6
At. base +5; BMC +11 (+15 presa); DMC 20
Dotes Aguante, Ataque poderoso, Hendedura
"""

CAPTAIN = """Ferry Captain CR 8
XP 4,800
Female half-orc barbarian 7/sorcerer 2
CN Medium humanoid (human, orc)
Init +7; Senses darkvision 60 ft.; Perception +10
DEFENSE
AC 20, touch 11, flat-footed 18 (+9 armor, +1 deflection, +1 Dex, +1 dodge, –2 rage)
hp 103 (9 HD; 7d12+2d6+45)
Fort +10, Ref +5 (+7 vs. traps), Will +7
Defensive Abilities orc ferocity; DR 1/—; Immune cold and poison; SR 15
Weaknesses vulnerable to fire, light sensitivity
OFFENSE
Speed 30 ft.
Melee +1 flaming cold iron long-
sword +15/+10 (1d8+6/19–
20 plus 1d6 fire), bite +8 (1d4+2) or
mwk dagger* +14/+9 (1d4+5/19–20)
Ranged mwk composite longbow (+3 Str) +12/+7 (1d8+3/×3)
Special Attacks rage (19 rounds/day), swallow whole (1d6 acid, AC 12, 10 hp)
Sorcerer Spells Known (CL 2nd; concentration +3)
1st (5/day)—enlarge person, resist energy
TACTICS
Before Combat She drinks a potion.
Base Statistics When not raging, her statistics are Init +3; AC 22, touch 13, flat-footed 20;
hp 85; Fort +8, Ref +5, Will +5;
Melee +1 flaming longsword +13/+8 (1d8+4); Str 16, Dex 16, Con 14, Int 8, Wis 10, Cha 12;
CMB +11; CMD 25; Skills Swim +9.
STATISTICS
Str 20, Dex 16, Con 18, Int 8, Wis 10, Cha 12
Base Atk +8; CMB +13 (+15 bull rush); CMD 26 (28 vs. bull rush or trip)
Feats Combat Reflexes, DodgeB, Improved Bull Rush, Power Attack, Ranged Trip, Skill Focus (Swim),
Weapon Focus (longsword)
Skills Acrobatics +9, Swim +11
Languages Common, Orc
Combat Gear potion of speed; Other Gear +1 longsword
SPECIAL ABILITIES
Ferry Hook (Ex) The hook has AC 14 and hp 5. Melee attacks on it provoke.
"""

WISP = """Lamp Shade
A cold light drifts over the reeds (see pg. 12).

Lamp Shade CR 3
Source Home game pg. 7
XP 800
CE Tiny undead (evil, incorporeal)
Init +4; Senses darkvision 60 ft.; Perception +6

Defense

AC 18, touch 18, flat-footed 14 (+2 deflection, +4 Dex, +2 size)
hp 19 (3d8+6); fast healing 2
Fort +3, Ref +5, Will +3

Offense

Speed 0 ft., fly 40 ft. (good)
Melee incorporeal touch +8 (2d6 cold plus 1d4 Wisdom damage) or tongue +8 melee touch (grab)
Space 2-1/2 ft., Reach 0 ft.

Statistics

Str —, Dex 18, Con —, Int 6, Wis 10, Cha 14
Base Atk +2; CMB +4; CMD 16 (can't be tripped)
Feats Alertness
Skills Fly +18
"""
