using System;
using System.Linq;
using System.Runtime.ExceptionServices;

namespace Wildfire
{
    /// <summary>The base of every solver: delivers ticks to listeners.</summary>
    /// <remarks>
    /// A tick's spans are the library's own memory, valid until the solver next ticks, polls, waits
    /// or is disposed of. Queue and subscribe from any thread; make the other calls from one thread
    /// at a time.
    /// </remarks>
    public abstract class Solver<TTick> : NativeObject where TTick : struct
    {
        private readonly object gate = new object();
        private volatile Subscription[] subscriptions = new Subscription[0];
        private bool isNotifying;

        internal Solver(ulong id, Func<ulong, ErrorCode> destroy) : base(id, destroy) { }

        /// <summary>Equal states have equal digests. It waits for the device.</summary>
        public abstract ulong Digest();

        public abstract void SaveTo(Save save);

        /// <summary>Takes a snapshot, and records every tick collected from then on.</summary>
        /// <param name="name">Stored in the log. A world's log has the world's name.</param>
        public ReplayRecorder CreateRecorder(string name = null) =>
            ReplayRecorder.Create(this, name);

        /// <summary>
        /// Listeners run as each tick is collected, in the order subscribed. They may read and
        /// queue, but not tick. If one throws, the rest still run, and then the call throws.
        /// </summary>
        public IDisposable Subscribe(Action<TTick> listener)
        {
            if (listener == null)
                throw new ArgumentNullException(nameof(listener));
            var subscription = new Subscription(this, listener);
            lock (gate)
                subscriptions = subscriptions.Concat(new[] { subscription }).ToArray();
            return subscription;
        }

        public override void Dispose()
        {
            ThrowIfInListener();
            base.Dispose();
        }

        internal override void ThrowIfInListener()
        {
            if (isNotifying)
            {
                throw new WildfireException(ErrorCode.InvalidState,
                    "a listener may not tick its solver, restore it or dispose of it");
            }
        }

        internal TTick Notify(TTick tick)
        {
            ExceptionDispatchInfo firstFailure = null;
            isNotifying = true;
            foreach (Subscription subscription in subscriptions)
            {
                try
                {
                    subscription.Listener?.Invoke(tick);
                }
                catch (Exception failure)
                {
                    firstFailure = firstFailure ?? ExceptionDispatchInfo.Capture(failure);
                }
            }
            isNotifying = false;
            firstFailure?.Throw();
            return tick;
        }

        private sealed class Subscription : IDisposable
        {
            private readonly Solver<TTick> owner;

            internal Subscription(Solver<TTick> owner, Action<TTick> listener)
            {
                this.owner = owner;
                Listener = listener;
            }

            internal Action<TTick> Listener { get; private set; }

            public void Dispose()
            {
                Listener = null;
                lock (owner.gate)
                    owner.subscriptions = owner.subscriptions.Where(each => each != this).ToArray();
            }
        }
    }
}
