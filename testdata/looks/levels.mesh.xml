<!-- A house that becomes a box, and then a triangle. -->
<mesh>
  <submeshes>
    <submesh material="White" usesharedvertices="false" operationtype="triangle_list">
      <faces count="3"><face v1="0" v2="1" v3="2"/><face v1="2" v2="1" v3="3"/><face v1="2" v2="3" v3="4"/></faces>
      <geometry vertexcount="5">
        <vertexbuffer positions="true" normals="true">
          <vertex><position x="-50" y="-50" z="0"/><normal x="0" y="0" z="1"/></vertex>
          <vertex><position x="50" y="-50" z="0"/><normal x="0" y="0" z="1"/></vertex>
          <vertex><position x="-50" y="30" z="0"/><normal x="0" y="0" z="1"/></vertex>
          <vertex><position x="50" y="30" z="0"/><normal x="0" y="0" z="1"/></vertex>
          <vertex><position x="0" y="80" z="0"/><normal x="0" y="0" z="1"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
  <levelofdetail strategy="distance_sphere" numlevels="3" manual="false">
    <lodgenerated value="750">
      <lodfacelist submeshindex="0" numfaces="2"><face v1="0" v2="1" v3="2"/><face v1="2" v2="1" v3="3"/></lodfacelist>
    </lodgenerated>
    <lodgenerated value="1400">
      <lodfacelist submeshindex="0" numfaces="1"><face v1="0" v2="1" v3="4"/></lodfacelist>
    </lodgenerated>
  </levelofdetail>
</mesh>
