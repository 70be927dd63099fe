using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>A forest's modules or air as RGBA16F texels, for a 3D texture.</summary>
    public sealed unsafe class ForestField : NativeObject
    {
        public ForestField(ForestSimulator forest, ForestChannels channels,
            FieldForm form = FieldForm.Host)
            : base(Create(forest, channels, form), Native.wfForestFieldDestroy) { }

        public ForestFieldLayout GetLayout()
        {
            ForestFieldLayout layout = ForestFieldLayout.Sized;
            Native.Check(Native.wfForestFieldGetLayout(Id, &layout));
            return layout;
        }

        /// <summary>Follows another forest of the same layout, such as that of a save.</summary>
        public void SetForest(ForestSimulator forest) =>
            Native.Check(Native.wfForestFieldSetForest(Id, forest.Id));

        /// <summary>Brings the field up to the last tick submitted, and waits.</summary>
        public void Update() => Native.Check(Native.wfForestFieldUpdate(Id));

        /// <summary>Starts the same update without waiting.</summary>
        public void Request() => Native.Check(Native.wfForestFieldRequest(Id));

        /// <summary>Collects finished updates, in any form of field. Never waits.</summary>
        public FieldProgress Poll()
        {
            FieldProgress progress = FieldProgress.Sized;
            Native.Check(Native.wfForestFieldPoll(Id, &progress));
            return progress;
        }

        /// <summary>The patches since the last call, valid until the next. Never waits.</summary>
        public ForestFieldChanges Changes()
        {
            ForestFieldChanges* changes;
            Native.Check(Native.wfForestFieldChanges(Id, &changes));
            return *changes;
        }

        /// <summary>
        /// Applies Changes() to `texels`, a zero-initialised copy of the whole field with x varying
        /// fastest. Returns the bounds of what it wrote, or null if nothing has changed.
        /// </summary>
        public GridBox? CopyChanges(Span<ForestTexel> texels)
        {
            GridSize size = GetLayout().Size;
            FieldPatches.RequireLength(texels.Length, size);
            ForestFieldChanges changes = Changes();
            return FieldPatches.Apply(changes._patches, (int)changes._patchCount, changes.Texels,
                texels, size);
        }

        /// <summary>For a host that shares its device through Device.Borrow.</summary>
        public VulkanField GetVulkanHandles()
        {
            VulkanField handles = VulkanField.Sized;
            Native.Check(Native.wfForestFieldGetVulkanHandles(Id, &handles));
            return handles;
        }

        /// <summary>Waits, and reads all of it.</summary>
        public void Read(Span<ForestTexel> texels)
        {
            fixed (ForestTexel* first = &MemoryMarshal.GetReference(texels))
                Native.Check(Native.wfForestFieldRead(Id, first, Native.Count(texels.Length), null));
        }

        private static ulong Create(ForestSimulator forest, ForestChannels channels, FieldForm form)
        {
            ulong id;
            Native.Check(Native.wfForestFieldCreate(forest.Id, channels, form, &id));
            return id;
        }
    }
}
