namespace Wildfire
{
    /// <summary>How a fuel burns under the preset "natural".</summary>
    public sealed class FireMaterialDefinition
    {
        public string Name;

        /// <summary>"air", another material's name, or null to stay a burnt solid.</summary>
        public string Becomes;

        /// <summary>The numeric fields. Its two names are not used.</summary>
        public FireMaterial Values = FireMaterial.Default();
    }

    /// <summary>An immutable table of fire materials, which starts with the built-in ones.</summary>
    public sealed unsafe class FireMaterials : NativeObject
    {
        /// <summary>Each replaces the built-in one of its name, or else is appended.</summary>
        public FireMaterials(params FireMaterialDefinition[] materials) : this(Create(materials)) { }

        internal FireMaterials(ulong id) : base(id, Native.wfFireMaterialsDestroy) { }

        /// <summary>From the text of a material file.</summary>
        public static FireMaterials Read(string toml)
        {
            ulong id;
            fixed (byte* text = Native.Utf8(toml))
                Native.Check(Native.wfFireMaterialsRead(text, &id));
            return new FireMaterials(id);
        }

        public int Count
        {
            get
            {
                int count;
                Native.Check(Native.wfFireMaterialsGetCount(Id, &count));
                return count;
            }
        }

        public int? FindIndex(string name)
        {
            int index;
            fixed (byte* text = Native.Utf8(name))
                Native.Check(Native.wfFireMaterialsFindIndex(Id, text, &index));
            return index >= 0 ? index : (int?)null;
        }

        /// <summary>A copy, which may be modified for another table.</summary>
        public FireMaterialDefinition GetDefinition(int index)
        {
            FireMaterial values = FireMaterial.Sized;
            Native.Check(Native.wfFireMaterialsGetEntry(Id, index, &values));
            var definition = new FireMaterialDefinition { Name = values.Name, Becomes = values.Becomes };
            values._name = values._becomes = null;
            definition.Values = values;
            return definition;
        }

        /// <summary>With GetMaterial, the two words of an unburnt cell of a material.</summary>
        public ushort GetCell(int index) => GetWords(index).Cell;

        public uint GetMaterial(int index) => GetWords(index).Material;

        /// <summary>The index of the material that a cell burns as.</summary>
        public int Identify(ushort cell, uint material)
        {
            int index;
            Native.Check(Native.wfFireMaterialsIdentify(Id, cell, material, &index));
            return index;
        }

        /// <summary>The material word of a cell after Becomes has applied to it.</summary>
        public uint GetProduct(ushort burntCell, uint material)
        {
            uint product;
            Native.Check(Native.wfFireMaterialsGetProduct(Id, burntCell, material, &product));
            return product;
        }

        private static ulong Create(FireMaterialDefinition[] definitions)
        {
            var materials = new FireMaterial[definitions.Length];
            ulong id;
            using (var pins = new Pins())
            {
                for (int index = 0; index < materials.Length; ++index)
                {
                    materials[index] = definitions[index].Values;
                    materials[index]._name = pins.Text(definitions[index].Name);
                    materials[index]._becomes = pins.Text(definitions[index].Becomes);
                }
                fixed (FireMaterial* first = materials)
                    Native.Check(Native.wfFireMaterialsCreate(first, Native.Count(materials), &id));
            }
            return id;
        }

        private FireSample GetWords(int index)
        {
            var words = default(FireSample);
            Native.Check(Native.wfFireMaterialsGetWords(Id, index, &words.Cell, &words.Material));
            return words;
        }
    }

    public partial struct FireSettings
    {
        /// <summary>Null is the built-in table. It must live until the fire is created.</summary>
        public void SetFireMaterials(FireMaterials table) => _fireMaterials = table?.Id ?? 0;
    }

    public unsafe partial struct TransportFields
    {
        public static TransportFields Unpack(ushort transport)
        {
            TransportFields fields;
            Native.Check(Native.wfTransportUnpack(transport, &fields));
            return fields;
        }

        /// <summary>Returns the transport word. Throws if a field is out of range.</summary>
        public ushort Pack()
        {
            TransportFields fields = this;
            ushort transport;
            Native.Check(Native.wfTransportPack(&fields, &transport));
            return transport;
        }
    }

    public unsafe partial struct MaterialFields
    {
        public static MaterialFields Unpack(uint material)
        {
            MaterialFields fields;
            Native.Check(Native.wfMaterialUnpack(material, &fields));
            return fields;
        }

        /// <summary>Returns the material word. Throws if a field is out of range.</summary>
        public uint Pack()
        {
            MaterialFields fields = this;
            uint material;
            Native.Check(Native.wfMaterialPack(&fields, &material));
            return material;
        }
    }
}
