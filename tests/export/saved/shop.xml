<?xml version="1.0" encoding="UTF-8"?>
<suite format="1" command="gen" markup="latex">
 <file>tests/export/saved/shop.tex</file>
 <constants>
  <variable name="bag">
   <z>bag</z>
   <name>bag</name>
  </variable>
  <variable name="limit">
   <z>3</z>
   <integer>3</integer>
  </variable>
 </constants>
 <class operation="Sell" name="Sell_VIS" leaf="false" status="covered"/>
 <class operation="Sell" name="Sell_DNF_1" parent="Sell_VIS" tactic="DNF" leaf="true" status="covered" method="z3">
  <schema>Scan</schema>
  <predicate>line?.item \in \dom price</predicate>
  <predicate>offer? \neq none</predicate>
  <predicate>\# TILL = 2</predicate>
  <case>
   <given name="TILL">
    <name>till1</name>
    <name>till2</name>
   </given>
   <constants>
    <variable name="bag">
     <z>bag</z>
     <name>bag</name>
    </variable>
    <variable name="limit">
     <z>3</z>
     <integer>3</integer>
    </variable>
    <variable name="vast">
     <z>123456789012345678901234567890</z>
     <integer>123456789012345678901234567890</integer>
    </variable>
   </constants>
   <state>
    <variable name="price">
     <z>\{ bag \mapsto 1, item2 \mapsto 2 \}</z>
     <list>
      <list>
       <name>bag</name>
       <integer>1</integer>
      </list>
      <list>
       <name>item2</name>
       <integer>2</integer>
      </list>
     </list>
    </variable>
    <variable name="basket">
     <z>\langle \lblot count == 1, item == bag \rblot, \lblot count == 2, item == bag \rblot \rangle</z>
     <list>
      <record>
       <field name="count">
        <integer>1</integer>
       </field>
       <field name="item">
        <name>bag</name>
       </field>
      </record>
      <record>
       <field name="count">
        <integer>2</integer>
       </field>
       <field name="item">
        <name>bag</name>
       </field>
      </record>
     </list>
    </variable>
    <variable name="cash">
     <z>\{ till1 \mapsto 1, till2 \mapsto 2 \}</z>
     <list>
      <list>
       <name>till1</name>
       <integer>1</integer>
      </list>
      <list>
       <name>till2</name>
       <integer>2</integer>
      </list>
     </list>
    </variable>
    <variable name="stamps">
     <z>\nat \cross \{ 3 \}</z>
     <record>
      <field name="default">
       <integer>3</integer>
      </field>
      <field name="except">
       <list/>
      </field>
     </record>
    </variable>
    <variable name="codes">
     <z>\nat</z>
    </variable>
   </state>
   <inputs>
    <variable name="line">
     <z>\lblot count == 1, item == item2 \rblot</z>
     <record>
      <field name="count">
       <integer>1</integer>
      </field>
      <field name="item">
       <name>item2</name>
      </field>
     </record>
    </variable>
    <variable name="offer">
     <z>off~1</z>
     <record>
      <field name="tag">
       <name>off</name>
      </field>
      <field name="value">
       <integer>1</integer>
      </field>
     </record>
    </variable>
   </inputs>
   <after>
    <variable name="price">
     <z>\{ bag \mapsto 1, item2 \mapsto 2 \}</z>
     <list>
      <list>
       <name>bag</name>
       <integer>1</integer>
      </list>
      <list>
       <name>item2</name>
       <integer>2</integer>
      </list>
     </list>
    </variable>
    <variable name="basket">
     <z>\langle \lblot count == 1, item == bag \rblot, \lblot count == 2, item == bag \rblot, \lblot count == 1, item == item2 \rblot \rangle</z>
     <list>
      <record>
       <field name="count">
        <integer>1</integer>
       </field>
       <field name="item">
        <name>bag</name>
       </field>
      </record>
      <record>
       <field name="count">
        <integer>2</integer>
       </field>
       <field name="item">
        <name>bag</name>
       </field>
      </record>
      <record>
       <field name="count">
        <integer>1</integer>
       </field>
       <field name="item">
        <name>item2</name>
       </field>
      </record>
     </list>
    </variable>
    <variable name="cash">
     <z>\{ till1 \mapsto 1, till2 \mapsto 2 \}</z>
     <list>
      <list>
       <name>till1</name>
       <integer>1</integer>
      </list>
      <list>
       <name>till2</name>
       <integer>2</integer>
      </list>
     </list>
    </variable>
    <variable name="stamps">
     <z>\nat \cross \{ 3 \}</z>
     <record>
      <field name="default">
       <integer>3</integer>
      </field>
      <field name="except">
       <list/>
      </field>
     </record>
    </variable>
    <variable name="codes">
     <z>\nat</z>
    </variable>
   </after>
   <outputs>
    <variable name="ticket">
     <z>123456789012345678901234567891</z>
     <integer>123456789012345678901234567891</integer>
    </variable>
   </outputs>
   <determined>price'</determined>
   <determined>basket'</determined>
   <determined>cash'</determined>
   <determined>stamps'</determined>
   <determined>codes'</determined>
   <free>ticket!</free>
  </case>
 </class>
 <class operation="Sell" name="Sell_DNF_2" parent="Sell_VIS" tactic="DNF" leaf="true" status="infeasible" method="analysis">
  <schema>Closed</schema>
  <predicate>\# basket &gt; limit</predicate>
  <reason>nothing satisfies lines 17, 30</reason>
  <clash role="invariant" schema="Shop" file="tests/export/saved/shop.tex" line="17">\# basket \leq limit</clash>
  <clash role="guard" schema="Closed" file="tests/export/saved/shop.tex" line="30">\# basket &gt; limit</clash>
 </class>
 <left-out name="Scan" part-of="Sell"/>
 <left-out name="Closed" part-of="Sell"/>
 <notice level="finding" kind="never-runs" operation="Sell" file="tests/export/saved/shop.tex" line="27">Closed, a branch of Sell, can never run</notice>
 <summary operations="1" operations-tested="1" cases="1" unknown="0" covered="1" infeasible="1" pruned="0"/>
</suite>
