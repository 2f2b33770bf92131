<?xml version="1.0" encoding="UTF-8"?>
<!-- Two quads: the first morphs, and the second has poses. -->
<mesh>
  <submeshes>
    <submesh material="Logo" usesharedvertices="false">
      <faces count="2"><face v1="0" v2="2" v3="1"/><face v1="1" v2="2" v3="3"/></faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true">
          <vertex><position x="-30" y="65" z="0"/></vertex>
          <vertex><position x="30" y="65" z="0"/></vertex>
          <vertex><position x="-30" y="5" z="0"/></vertex>
          <vertex><position x="30" y="5" z="0"/></vertex>
        </vertexbuffer>
        <vertexbuffer normals="true" texture_coords="1">
          <vertex><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
          <vertex><normal x="0" y="0" z="1"/><texcoord u="1" v="0"/></vertex>
          <vertex><normal x="0" y="0" z="1"/><texcoord u="0" v="1"/></vertex>
          <vertex><normal x="0" y="0" z="1"/><texcoord u="1" v="1"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
    <submesh material="Logo" usesharedvertices="false">
      <faces count="2"><face v1="0" v2="2" v3="1"/><face v1="1" v2="2" v3="3"/></faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true">
          <vertex><position x="-30" y="-5" z="0"/></vertex>
          <vertex><position x="30" y="-5" z="0"/></vertex>
          <vertex><position x="-30" y="-65" z="0"/></vertex>
          <vertex><position x="30" y="-65" z="0"/></vertex>
        </vertexbuffer>
        <vertexbuffer normals="true" texture_coords="1">
          <vertex><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
          <vertex><normal x="0" y="0" z="1"/><texcoord u="1" v="0"/></vertex>
          <vertex><normal x="0" y="0" z="1"/><texcoord u="0" v="1"/></vertex>
          <vertex><normal x="0" y="0" z="1"/><texcoord u="1" v="1"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
  <poses>
    <pose target="submesh" index="1" name="Wide"><poseoffset index="3" x="70" y="0" z="0"/></pose>
    <pose target="submesh" index="1" name="Low"><poseoffset index="2" x="-20" y="-60" z="30"/></pose>
  </poses>
  <animations>
    <animation name="Flap" length="2">
      <tracks>
        <track target="submesh" index="0" type="morph">
          <keyframes>
            <keyframe time="0">
              <position x="-30" y="65" z="0"/>
              <position x="30" y="65" z="0"/>
              <position x="-30" y="5" z="0"/>
              <position x="30" y="5" z="0"/>
            </keyframe>
            <keyframe time="2">
              <position x="-90" y="120" z="0"/>
              <position x="60" y="90" z="40"/>
              <position x="-30" y="5" z="0"/>
              <position x="10" y="25" z="0"/>
            </keyframe>
          </keyframes>
        </track>
        <track target="submesh" index="1" type="pose">
          <keyframes>
            <keyframe time="0"><poseref poseindex="0" influence="1"/></keyframe>
            <keyframe time="2"><poseref poseindex="1" influence="1.5"/></keyframe>
          </keyframes>
        </track>
      </tracks>
    </animation>
  </animations>
</mesh>
