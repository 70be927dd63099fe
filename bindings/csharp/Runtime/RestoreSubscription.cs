using System;
using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wildfire
{
    /// <summary>Adapts a delegate to WfRestoreListener.</summary>
    internal sealed unsafe class RestoreSubscription : NativeObject
    {
        // A static field keeps the delegate alive while native code holds a pointer to it.
        private static readonly NotifyCallback NotifyDelegate = Notify;

        // By context. Unlike a GCHandle, a key may be removed while another thread notifies.
        private static readonly ConcurrentDictionary<long, Action<RestoreEvent>> Listeners =
            new ConcurrentDictionary<long, Action<RestoreEvent>>();

        private static int lastKey;

        [ThreadStatic]
        private static ExceptionDispatchInfo firstFailure;

        private readonly long key;

        private RestoreSubscription(ulong id, long key) : base(id, Native.wfSubscriptionDestroy) =>
            this.key = key;

        internal delegate ErrorCode Subscribe(ulong solver, IntPtr listener, void* context,
            ulong* subscription);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void NotifyCallback(RestoreEvent* restore, IntPtr context);

        public override void Dispose()
        {
            Listeners.TryRemove(key, out _);
            base.Dispose();
        }

        internal static IDisposable Create(Subscribe subscribe, ulong solver,
            Action<RestoreEvent> listener)
        {
            if (listener == null)
                throw new ArgumentNullException(nameof(listener));
            long key = Interlocked.Increment(ref lastKey);
            ulong id;
            Native.Check(subscribe(solver, Marshal.GetFunctionPointerForDelegate(NotifyDelegate),
                (void*)key, &id));
            Listeners[key] = listener;
            return new RestoreSubscription(id, key);
        }

        /// <summary>Checks a restore's result, and rethrows a listener's exception.</summary>
        internal static void CheckRestore(ErrorCode code)
        {
            ExceptionDispatchInfo failure = firstFailure;
            firstFailure = null;
            Native.Check(code);
            failure?.Throw();
        }

        [MonoPInvokeCallback(typeof(NotifyCallback))]
        private static void Notify(RestoreEvent* restore, IntPtr context)
        {
            try
            {
                if (Listeners.TryGetValue((long)context, out Action<RestoreEvent> listener))
                    listener(*restore);
            }
            catch (Exception failure)
            {
                firstFailure = firstFailure ?? ExceptionDispatchInfo.Capture(failure);
            }
        }
    }
}
