#!/usr/bin/env bash
# Starts a one-node Slurm, runs the Slurm recipe, kills one shard midway, resumes, and checks the total.
set -euo pipefail
for tool in munged slurmctld slurmd sbatch; do
  command -v "$tool" > /dev/null || { echo "$tool is missing: install slurm-wlm and munge" >&2 && exit 1; }
done
[[ $EUID == 0 ]] || { echo "slurmd needs root" >&2 && exit 1; }
# Slurm listens on the address of the host's name, so take a private name that means loopback.
if [[ $(hostname) != localhost ]]; then
  exec unshare --uts bash -c 'hostname localhost && exec "$@"' bash "$0"
fi

# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "$0")/common.sh"
stop() {
  scancel --me 2> /dev/null || true
  jobs -p | xargs -r kill
  wait
  rm -rf "$work"
}
export SLURM_CONF=$work/slurm.conf
trap stop EXIT

mkdir state spool
cat > slurm.conf << END
ClusterName=nqueens
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=localhost Default=YES State=UP
END
(umask 077 && head -c 128 /dev/urandom > munge.key)
chmod 755 "$work"
munged --foreground --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munge.pid" \
  --seed-file "$work/munge.seed" &> munge.log &
eventually test -S munge.socket
slurmctld -D &> slurmctld.log &
slurmd -D -N localhost &> slurmd.log &
is_idle() { [[ $(sinfo --noheader --format %t 2> /dev/null) == idle && -z $(squeue --noheader) ]]; }
(eventually is_idle) || { tail ./*.log >&2 && fail "Slurm did not start"; }

# As some sites have it: the jobs get nothing of our environment.
export SBATCH_EXPORT=NONE
"$recipes/slurm.sh" 4 run "$input" > /dev/null
kill_shard_2
eventually is_idle
[[ ! -e run/counts ]] || fail "the run with a killed shard gave a count"
grep -q 'missing shards of 4: 2$' run/merge.log || fail "the merge did not name the killed shard"

rm run/*.log
truncate -s -5 run/4.jsonl
"$recipes/slurm.sh" 4 run "$input" > /dev/null
eventually is_idle
[[ $(< run/counts) == "$expected" ]] || fail "the total is wrong"
[[ $(echo run/?.log) == 'run/2.log run/4.log' ]] || fail "not just the killed and the cut shard ran again"
grep -q '"nqueens_shard":2' run/1.jsonl || fail "a new folder is not in format 2"

unset SBATCH_EXPORT
begin_in_format_1 'old $ one'
PATH=$work:$PATH NQUEENS='' "$recipes/slurm.sh" 2 'old $ one' -n 12 > /dev/null
eventually is_idle
[[ $(< 'old $ one/counts') == 14200 ]] || fail "a folder in format 1 was not finished"
echo "Slurm: a killed and a cut shard were redone without our environment, and the total is $expected"
