<mesh>
  <submeshes>
    <submesh material="Sign" usesharedvertices="false">
      <faces count="2">
        <face v1="0" v2="1" v3="2"/>
        <face v1="0" v2="2" v3="3"/>
      </faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" texture_coords="1">
          <vertex><position x="-1" y="-1" z="0"/><texcoord u="0" v="1"/></vertex>
          <vertex><position x="1" y="-1" z="0"/><texcoord u="1" v="1"/></vertex>
          <vertex><position x="1" y="1" z="0"/><texcoord u="1" v="0"/></vertex>
          <vertex><position x="-1" y="1" z="0"/><texcoord u="0" v="0"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
</mesh>
