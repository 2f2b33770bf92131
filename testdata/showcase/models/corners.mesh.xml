<?xml version="1.0" encoding="UTF-8"?>
<mesh>
  <submeshes>
    <submesh material="Showcase/VertexColours" usesharedvertices="false" operationtype="triangle_list">
      <faces count="2">
        <face v1="0" v2="2" v3="1"/>
        <face v1="1" v2="2" v3="3"/>
      </faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" colours_diffuse="true">
          <vertex><position x="-50" y="50" z="0"/><colour_diffuse value="1 0 0 1"/></vertex>
          <vertex><position x="50" y="50" z="0"/><colour_diffuse value="1 1 0 1"/></vertex>
          <vertex><position x="-50" y="-50" z="0"/><colour_diffuse value="0 0 1 1"/></vertex>
          <vertex><position x="50" y="-50" z="0"/><colour_diffuse value="0 1 0 1"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
</mesh>
