<!-- Vertex colours, strips, fans, lines and a second coordinate set. -->
<mesh>
  <submeshes>
    <submesh material="Painted" usesharedvertices="false" operationtype="triangle_strip">
      <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="3"/></faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" colours_diffuse="true">
          <vertex><position x="0" y="0" z="0"/><colour_diffuse value="1 0 0 1"/></vertex>
          <vertex><position x="40" y="0" z="0"/><colour_diffuse value="0 1 0 1"/></vertex>
          <vertex><position x="0" y="40" z="0"/><colour_diffuse value="0 0 1 1"/></vertex>
          <vertex><position x="40" y="40" z="0"/><colour_diffuse value="1 1 0 1"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
    <submesh material="PaintedAndLit" usesharedvertices="false" operationtype="triangle_fan">
      <faces count="2"><face v1="0" v2="1" v3="3"/><face v1="2"/></faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" normals="true" colours_diffuse="true">
          <vertex><position x="45" y="0" z="0"/><normal x="0" y="0" z="1"/><colour_diffuse value="1 0 0 1"/></vertex>
          <vertex><position x="85" y="0" z="0"/><normal x="0" y="0" z="1"/><colour_diffuse value="0 1 0 1"/></vertex>
          <vertex><position x="45" y="40" z="0"/><normal x="0" y="0" z="1"/><colour_diffuse value="0 0 1 1"/></vertex>
          <vertex><position x="85" y="40" z="0"/><normal x="0" y="0" z="1"/><colour_diffuse value="1 1 0 1"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
    <submesh material="SecondSet" usesharedvertices="false" operationtype="triangle_list">
      <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="2" v2="1" v3="3"/></faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" texture_coords="2">
          <vertex><position x="90" y="0" z="0"/><texcoord u="0" v="0"/><texcoord u="0" v="1"/></vertex>
          <vertex><position x="130" y="0" z="0"/><texcoord u="0" v="0"/><texcoord u="1" v="1"/></vertex>
          <vertex><position x="90" y="40" z="0"/><texcoord u="0" v="0"/><texcoord u="0" v="0"/></vertex>
          <vertex><position x="130" y="40" z="0"/><texcoord u="0" v="0"/><texcoord u="1" v="0"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
    <submesh material="Painted" usesharedvertices="false" operationtype="line_list">
      <faces count="2"><face v1="0" v2="3"/><face v1="1" v2="2"/></faces>
      <geometry vertexcount="4">
        <vertexbuffer positions="true" colours_diffuse="true">
          <vertex><position x="0" y="-45" z="0"/><colour_diffuse value="1 0 0 1"/></vertex>
          <vertex><position x="40" y="-45" z="0"/><colour_diffuse value="0 1 0 1"/></vertex>
          <vertex><position x="0" y="-5" z="0"/><colour_diffuse value="0 0 1 1"/></vertex>
          <vertex><position x="40" y="-5" z="0"/><colour_diffuse value="1 1 0 1"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
</mesh>
