// The hall's other surfaces have no script: they are their image times the lightmap.

textures/hall/sky
{
    surfaceparm sky
    skyParms - 512 -
    {
        map textures/hall/clouds.png
        tcMod scale 4 4
        tcMod scroll 0.03 0.01
    }
}

textures/hall/water
{
    surfaceparm water
    surfaceparm fog
    fogParms ( 0.05 0.33 0.4 ) 420
    cull none
    {
        map textures/hall/clouds.png
        tcGen environment
        blendFunc blend
        alphaGen const 0.15
    }
    {
        map textures/hall/ripples.png
        blendFunc add
        tcMod turb 0 0.08 0 0.15
        tcMod scroll 0.02 0.03
    }
}

textures/hall/lamp
{
    deformVertexes autosprite
    {
        map textures/hall/flame.png
        blendFunc add
        rgbGen wave sin 0.9 0.1 0 1.7
    }
}
