#!/usr/bin/env bash
# Turns a copy of the showcase, which is the current folder, into the files that the manual's examples name.
set -euo pipefail

ogrecook build -q
mkdir media props packs baseoa
cp -r hud scripts textures worlds build/models media/
cp models/*.3ds models/*.png props/
cp models/*.png .
cp models/chef.ms3d knight.ms3d
cp models/kettle.3ds tank.3ds
cp scenes/orrery.scene level.scene

for name in ninja hero body head robot; do
    ogrecook convert -q knight.ms3d -o $name.mesh --clip Walk=1-25 --clip Kick=31-40 --clip Attack1=41-55
done
ogrecook convert -q hero.mesh
ogrecook convert -q body.mesh -o body.mesh --rename-material body/skin=Skin
ogrecook convert -q head.mesh -o head.mesh --skeleton-link body.skeleton
ogrecook convert -q tank.3ds -o crate.obj
assimp export crate.obj crate.fbx -ffbxa >/dev/null

ogrecook cook -q hero.mesh
cp hero.pack packs/
cp hero.pack model.pack
cp hero.pack prop.pack
cp build/packs/hall.pack map.pack
cp golden/chef.golden.png expected.png
cp golden/chef.golden.png actual.png

cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf .
echo 'Score' >strings.txt
printf 'particle_system Examples/Rain\n{\nquota 50\nemitter Point\n{\n}\n}\n' >Examples.particle

mkdir -p mymod/maps
cp worlds/maps/hall.bsp mymod/maps/arena.bsp
cp worlds/maps/hall.bsp worlds/maps/q3dm6ish.bsp
(cd worlds && zip -qr ../baseoa/pak0.pk3 maps scripts textures && zip -q ../mappack.pk3 maps/hall.bsp)
rm worlds/maps/q3dm6ish.bsp
printf 'Pak0Location: baseoa/pak0.pk3\nMap: maps/q3dm6ish.bsp\n' >quake3settings.cfg

cp worlds/valley.cfg terrain.cfg
cp worlds/valley_heights.png island.png
cp worlds/valley_ground.png island.jpg
head -c $((1000 * 800 * 4)) /dev/zero >survey.raw
