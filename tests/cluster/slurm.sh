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
MaxArraySize=5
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
grep -q '"nqueens_shard":3' run/1.jsonl || fail "a new folder is not in format 3"

unset SBATCH_EXPORT
PATH=$work:$PATH NQUEENS='' "$recipes/slurm.sh" 2 'odd $ name' -n 12 > /dev/null
eventually is_idle
[[ $(< 'odd $ name/counts') == 14200 ]] || fail "nqueens on the PATH did not count into an oddly named folder"

begin_in_format_1 old
refused 'release cfa477d' "$recipes/slurm.sh" 3 old -n 12

"$recipes/slurm.sh" 11 cut -n 12 > /dev/null
eventually is_idle
[[ $(< cut/counts) == 14200 ]] || fail "more shards than MaxArraySize were not counted"

# Stand-ins for the two commands show the arrays of a large site, where every second shard is missing at first.
mkdir stand-ins scattered
printf '#!/bin/sh\necho "MaxArraySize = 4001"\n' > stand-ins/scontrol
# shellcheck disable=SC2016
printf '#!/bin/sh\n[ "$4" != --array ] || echo "$9 $5" >> arrays\necho 1\n' > stand-ins/sbatch
chmod +x stand-ins/*
for shard in $(seq 2 2 3000); do cp run/1.jsonl "scattered/$shard.jsonl"; done
PATH=$work/stand-ins:$PATH "$recipes/slurm.sh" 9000 scattered -n 12 > /dev/null
submitted=$(while read -r offset indices; do
  ((${#indices} < 4096 && ${indices##*[,-]} <= 4000)) || fail "Slurm would refuse an array"
  for range in ${indices//,/ }; do seq $((offset + ${range%-*})) $((offset + ${range#*-})); done
done < arrays)
[[ $submitted == "$(seq 1 2 3000 && seq 3001 9000)" ]] || fail "not just the missing shards were submitted"
echo "Slurm: a killed and a cut shard were redone without our environment, and the total is $expected"
